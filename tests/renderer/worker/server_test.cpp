#include "capture/capture_file.h"
#include "render/render.h"
#include "renderer/support/stage.h"
#include "renderer/support/worker_client.h"
#include "support/error.h"
#include "support/places.h"
#include "support/version.h"

namespace raystack::test {
namespace {

using protocol::Channel;
using protocol::Failed;
using protocol::Frame;

/// More samples than any test waits for.
constexpr int endless = 1 << 24;

Scene ball(int spp, Color color = splat(0.8F)) {
    Scene scene{.settings = {.width = 64, .height = 48, .spp = spp}, .environment = {EnvironmentType::Sky}};
    add_object(scene, Shape::Sphere, plastic(color, 0.4F));
    add_object(scene, Shape::Plane, {}, {.translation = {0, -1, 0}});
    return scene;
}

std::vector<Color> pixels_of(const Scene& scene) {
    const auto device = open_device(DeviceChoice::Cpu);
    Render render(*device, device->load(scene));
    while (!render.schedule().finished()) render.step();
    return render.develop().image.pixels;
}

class Worker : public testing::Test {
protected:
    Capture capture(const protocol::CapturePixel& request) {
        client.send(request);
        return decode_capture(client.await<protocol::Captured>().capture);
    }

    void expect_failure(protocol::Message request, Channel channel) {
        client.send(std::move(request));
        EXPECT_EQ(client.await<Failed>().channel, channel);
    }

    void expect_alive() {
        EXPECT_TRUE(client.await_last_frame(client.render(ball(2))).image->pixels == pixels_of(ball(2)));
    }

    WorkerClient client{DeviceChoice::Cpu};
};

TEST_F(Worker, SaysHelloFirst) {
    const auto hello = std::get<protocol::Hello>(client.next());
    EXPECT_EQ(hello.version, version());
    EXPECT_EQ(hello.device, "cpu");
    EXPECT_EQ(hello.why_not_cuda, "");
}

TEST(AutomaticWorker, SaysWhyItIsOnTheCpu) {
    const auto hello = WorkerClient(DeviceChoice::Auto).await<protocol::Hello>();
    EXPECT_EQ(hello.why_not_cuda.empty(), hello.device == "cuda");
}

TEST_F(Worker, PreviewsALargeFilmWithoutChangingIt) {
    Scene scene = ball(1);
    scene.settings.width = 1500;
    scene.settings.height = 750;
    const protocol::Revision revision = client.render(scene);
    const auto preview = client.await<Frame>();
    ASSERT_TRUE(preview.preview);
    EXPECT_FALSE(preview.finished);
    EXPECT_EQ(preview.full_width, 1500);
    EXPECT_LE(preview.image->width, 750);
    EXPECT_NEAR(preview.image->width, 2 * preview.image->height, 1);

    const Frame last = client.await_last_frame(revision);
    EXPECT_FALSE(last.preview);
    EXPECT_TRUE(last.image->pixels == pixels_of(scene));
    expect_failure(WorkerClient::click(preview, {0, 0}), Channel::Capture);
}

TEST_F(Worker, GlancesAndThenLooksAtFullSizeEvenWhenStopped) {
    const Viewpoint viewpoint{{{0, 0, 5}}, {}, 2400, 1600};
    client.send(protocol::Look{Eye::Observer, viewpoint});
    const protocol::Revision revision = client.render(ball(endless));
    client.send(protocol::Stop{});
    const auto glance = client.await<protocol::Sighted>();
    EXPECT_EQ(glance.revision, revision);
    EXPECT_EQ(glance.sight->viewpoint, viewpoint);
    EXPECT_LT(glance.sight->width, viewpoint.width);
    const auto full = client.await<protocol::Sighted>();
    ASSERT_EQ(full.sight->width, viewpoint.width);
    EXPECT_EQ(full.sight->node.at(800 * 2400 + 1200), 0);
}

TEST_F(Worker, EachFrameIsTheRenderAtItsSampleCount) {
    const protocol::Revision revision = client.render(ball(endless));
    const auto first = client.await<Frame>();
    const auto second = client.await<Frame>();
    client.send(protocol::Stop{});
    EXPECT_GT(second.samples, first.samples);
    EXPECT_GT(second.rays, first.rays);
    for (const Frame& frame : {first, second}) {
        EXPECT_EQ(frame.revision, revision);
        EXPECT_FALSE(frame.finished);
        EXPECT_TRUE(frame.image->pixels == pixels_of(ball(frame.samples)));
    }
}

TEST_F(Worker, VerifiesAClickOnAnOldFrameWhileItRendersOn) {
    client.render(ball(endless));
    const auto frame = client.await<Frame>();
    const int later = client.await<Frame>().samples;
    protocol::CapturePixel click = WorkerClient::click(frame, {32, 20});
    const Capture captured = capture(click);
    EXPECT_EQ(captured.verified, true);
    EXPECT_EQ(captured.pixel, (Pixel{32, 20}));
    EXPECT_EQ(std::ssize(captured.tracks), frame.samples);
    click.displayed.x += 0.001F;
    EXPECT_EQ(capture(click).verified, false);
    EXPECT_GT(client.await<Frame>().samples, later);
}

TEST_F(Worker, TheNewestSceneWins) {
    for (int edit = 0; edit < 20; ++edit) client.render(ball(endless, {0, 0, static_cast<float>(edit) / 20}));
    const Scene newest = ball(3, {1, 0, 0});
    const Frame frame = client.await_last_frame(client.render(newest));
    EXPECT_EQ(frame.samples, 3);
    EXPECT_TRUE(frame.image->pixels == pixels_of(newest));
}

TEST_F(Worker, TheNewestClickIsAnsweredLastAndOvertakesOthers) {
    const Frame frame = client.await_last_frame(client.render(ball(256)));
    constexpr int clicks = 40;
    for (int x = 1; x <= clicks; ++x) {
        protocol::CapturePixel click = WorkerClient::click(frame, {x, 20});
        click.request = x;
        client.send(click);
    }
    int answers = 0;
    for (int answered = 0; answered != clicks; ++answers) {
        const auto answer = client.await<protocol::Captured>();
        ASSERT_GT(answer.request, answered);
        answered = static_cast<int>(answer.request);
        EXPECT_EQ(decode_capture(answer.capture).pixel, (Pixel{answered, 20}));
    }
    EXPECT_LT(answers, clicks);
}

TEST_F(Worker, ThePictureBeforeAnEditCanBeClickedButNoOlderOne) {
    const Frame old = client.await_last_frame(client.render(ball(2)));
    client.await_last_frame(client.render(ball(2, {1, 0, 0})));
    EXPECT_EQ(capture(WorkerClient::click(old, {32, 20})).verified, true);
    client.await_last_frame(client.render(ball(2, {0, 1, 0})));
    expect_failure(WorkerClient::click(old, {32, 20}), Channel::Capture);
}

TEST_F(Worker, StopEndsTheFramesAndKeepsTheFilm) {
    client.render(ball(endless));
    const auto frame = client.await<Frame>();
    client.send(protocol::Stop{});
    EXPECT_EQ(capture(WorkerClient::click(frame, {32, 20})).verified, true);
    for (int click = 0; click < 30; ++click) { // a running render would take a step after each
        client.send(WorkerClient::click(frame, {click, 0}));
        ASSERT_TRUE(std::holds_alternative<protocol::Captured>(client.next()));
    }
    expect_alive();
}

TEST_F(Worker, OpensAFileAndSendsItsScene) {
    const std::filesystem::path file = source_path("scenes/hall.rscene");
    client.send(protocol::Open{file});
    protocol::SceneReceiver receiver;
    Scene scene;
    for (protocol::Message message; !std::holds_alternative<protocol::Opened>(message = client.next());) {
        ASSERT_FALSE(std::holds_alternative<Failed>(message));
        if (const auto* asset = std::get_if<protocol::Asset>(&message)) receiver.add(*asset);
        if (const auto* change = std::get_if<protocol::SceneChange>(&message))
            scene = receiver.apply(*change);
    }
    Scene expected = open_scene(file).scene;
    expected.settings = scene.settings = {.width = 32, .height = 18, .spp = 1};
    EXPECT_TRUE(client.await_last_frame(client.render(scene)).image->pixels == pixels_of(expected));
}

TEST_F(Worker, LoadsTheAssetsThatItCanAndListsTheOthers) {
    expect_failure(protocol::Load{}, Channel::Open);
    const Scene scene{.textures = {{.id = "t", .file = "/absent/a.png"}},
                      .meshes = {{.id = "box", .shape = Shape::Box},
                                 {.id = "first", .file = "/absent/b.obj"},
                                 {.id = "second", .file = "/absent/b.obj", .index = 1}}};
    for (const protocol::Message& message : protocol::SceneSender().update(scene, 1)) client.send(message);
    client.send(protocol::Load{});
    client.await<protocol::Asset>();
    const auto opened = client.await<protocol::Opened>();
    ASSERT_EQ(opened.unreadable.size(), 2U);
    EXPECT_EQ(opened.unreadable[0].file, "/absent/b.obj");
    EXPECT_EQ(opened.unreadable[1].file, "/absent/a.png");
}

TEST_F(Worker, NamesAFileThatItCannotOpen) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("cut.rscene", "{\n\"format\":");
    client.send(protocol::Open{file});
    const auto failed = client.await<Failed>();
    EXPECT_EQ(failed.channel, Channel::Open);
    EXPECT_EQ(failed.file, file);
    EXPECT_EQ(failed.line, 2);
    expect_alive();
}

TEST_F(Worker, SurvivesBadRequests) {
    expect_failure(protocol::Render{}, Channel::Render);
    expect_failure(protocol::CapturePixel{}, Channel::Capture);
    expect_failure(protocol::Open{}, Channel::Open);

    const Frame frame = client.await_last_frame(client.render(ball(2)));
    for (const auto& [samples, x] : {std::pair(2, 64), {2, -1}, {3, 0}, {0, 0}, {-1, 0}})
        expect_failure(protocol::CapturePixel{1, frame.revision, samples, x, 0}, Channel::Capture);
    expect_alive();
}

TEST_F(Worker, SurvivesAnInvalidScene) {
    Scene dangling = ball(2);
    dangling.nodes[0].parent = "nobody";
    client.send(protocol::Look{Eye::Camera, Viewpoint{.width = -1}});
    for (const Scene& scene : {dangling, ball(0)}) {
        client.render(scene);
        EXPECT_EQ(client.await<Failed>().channel, Channel::Render);
    }
    expect_alive();
}

TEST_F(Worker, EndsWhenItIsSentAReply) {
    client.send(protocol::Hello{});
    EXPECT_THROW(client.await<Frame>(), DeviceError);
}

} // namespace
} // namespace raystack::test
