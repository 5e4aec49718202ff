// LiveRender over a real worker, with no window.
#include "analysis/ray_tree.h"
#include "model/live_render.h"
#include "model/picker.h"
#include "renderer/support/stage.h"
#include "scene/region.h"

#include <QCoreApplication>
#include <QTest>

#include <gmock/gmock.h>

#include <csignal>

namespace raystack::test {
namespace {

using gui::LiveRender;
using gui::RenderState;

const Viewpoint front{{{0, 0, 5}}, {}, 33, 21};

Scene ball(int width = 48, int height = 32) {
    Scene scene{.settings = {.width = width, .height = height, .spp = 2}};
    add_object(scene, Shape::Sphere, {});
    view(scene, {}, {0, 0, 5}, {});
    return scene;
}

SharedScene shared(Scene scene) {
    return std::make_shared<const Scene>(std::move(scene));
}

class Live : public testing::Test {
protected:
    Live() {
        QObject::connect(&render, &LiveRender::seen,
                         [this](Eye eye, const gui::Seen& answer) { seen[eye] = answer; });
        QObject::connect(&render, &LiveRender::warned,
                         [this](const QString& text) { warning = text.toStdString(); });
        QObject::connect(&render, &LiveRender::failed, [this] { ++failures; });
    }

    static void wait_until(const std::function<bool()>& condition) {
        constexpr int hung_ms = 120'000;
        if (!QTest::qWaitFor(condition, hung_ms))
            throw std::runtime_error("what the test waited for never came");
    }

    void wait_for(RenderState state) {
        wait_until([&] { return render.state() == state; });
    }

    int argument_count = 0;
    QCoreApplication application{argument_count, nullptr};
    std::map<Eye, gui::Seen> seen;
    std::string warning;
    int failures = 0;
    LiveRender render{{RAYSTACK_BIN_DIR "/raystack", "cpu", 1}};
    gui::Inspection inspection;
    gui::Picker picker{render, inspection};
};

TEST_F(Live, AStandingLookFollowsTheSceneAndOutlivesTheWorker) {
    render.look(Eye::Observer, front);
    render.look(Eye::Camera, front);
    Scene scene = ball();
    for (const int node : {0, 1}) {
        const SharedScene sent = shared(scene);
        render.start(sent);
        wait_until([&] { return seen[Eye::Observer].scene == sent && seen[Eye::Camera].scene == sent; });
        for (const auto& [eye, answer] : seen) EXPECT_EQ(answer.sight->node.at(10 * 33 + 16), node);
        std::swap(scene.nodes[0], scene.nodes[1]);
    }

    wait_for(RenderState::Finished);
    render.look(Eye::Camera, std::nullopt);
    seen.clear();
    ASSERT_EQ(kill(static_cast<pid_t>(render.worker_id()), SIGKILL), 0);
    wait_until([&] { return seen.contains(Eye::Observer) && render.state() == RenderState::Finished; });
    EXPECT_FALSE(seen.contains(Eye::Camera));
}

TEST_F(Live, PicturesAndSightsKeepComingThroughAnEndlessDrag) {
    Scene scene = ball(1280, 720);
    Viewpoint viewpoint{{{0, 0, 5}}, {}, 1280, 720};
    std::set<protocol::Revision> pictured;
    std::set<SharedScene> sighted;
    wait_until([&] {
        if (render.picture()) pictured.insert(render.picture()->frame.revision);
        if (seen.contains(Eye::Observer)) sighted.insert(seen[Eye::Observer].scene);
        viewpoint.transform.translation.y = scene.nodes[0].transform.translation.x += 1e-4F;
        render.start(shared(scene));
        render.look(Eye::Observer, viewpoint);
        EXPECT_FALSE(render.can_capture());
        return pictured.size() > 5 && sighted.size() > 5;
    });
    EXPECT_EQ(render.picture()->size, QSize(1280, 720));
    wait_until([&] {
        return seen[Eye::Observer].sight->viewpoint == viewpoint && *seen[Eye::Observer].scene == scene;
    });
}

TEST_F(Live, AWorkerThatFallsFarBehindStillGetsTheLastScene) {
    Scene scene = ball();
    render.start(shared(scene));
    wait_for(RenderState::Finished);
    const auto worker = static_cast<pid_t>(render.worker_id());
    ASSERT_EQ(kill(worker, SIGSTOP), 0);
    for (scene.settings.width = 1; scene.settings.width <= 40; ++scene.settings.width) {
        render.start(shared(scene));
        QTest::qWait(2);
    }
    ASSERT_EQ(kill(worker, SIGCONT), 0);
    wait_for(RenderState::Finished);
    EXPECT_EQ(render.picture()->size.width(), 40);
}

TEST_F(Live, APickWaitsOutThePreviews) {
    render.start(shared(ball(1280, 720)));
    wait_until([&] { return render.picture().has_value(); });
    picker.pick({1200, 700});
    wait_until([&] { return inspection.capture() != nullptr; });
    EXPECT_EQ(inspection.capture()->pixel, (Pixel{1200, 700}));
    EXPECT_EQ(inspection.capture()->verified, true);
}

TEST_F(Live, RestylingKeepsTheFilmAndRenamesCaptures) {
    Scene scene = ball();
    render.start(shared(scene));
    wait_for(RenderState::Finished);
    const gui::Picture before = *render.picture();

    scene.settings.exposure = -2;
    scene.nodes[0].name = "Renamed";
    render.restyle(shared(scene));
    wait_until([&] { return render.picture()->look.exposure == -2; });
    EXPECT_EQ(render.state(), RenderState::Finished);
    EXPECT_EQ(render.picture()->frame.image, before.frame.image);
    EXPECT_LT(qGray(render.picture()->shown.pixel(0, 0)), qGray(before.shown.pixel(0, 0)));

    picker.pick({24, 16});
    wait_until([&] { return inspection.capture() != nullptr; });
    EXPECT_EQ(inspection.capture()->verified, true);
    EXPECT_EQ(build_ray_tree(*inspection.capture(), inspection.capture()->tracks.at(0)).rays.at(0).object,
              "Renamed");
}

TEST_F(Live, APickOutsideTheRegionIsAWarning) {
    Scene scene = ball();
    set_region(scene.settings, {8, 8, 4, 4});
    render.start(shared(scene));
    wait_for(RenderState::Finished);
    picker.pick({20, 9});
    EXPECT_THAT(warning, testing::HasSubstr("20,9 is outside the region"));
    EXPECT_FALSE(picker.pixel());
    EXPECT_FALSE(render.capturing());
}

TEST_F(Live, ChangesDeviceAndComesBackFromOneThatIsMissing) {
    qputenv("CUDA_VISIBLE_DEVICES", "-1");
    render.start(shared(ball()));
    wait_for(RenderState::Finished);
    const gui::Picture before = *render.picture();

    render.set_device("cuda");
    wait_for(RenderState::Failed);
    EXPECT_EQ(failures, 1);
    render.set_device("auto");
    wait_for(RenderState::Finished);
    EXPECT_EQ(render.device_choice(), "auto");
    EXPECT_THAT(render.device()->why_not_cuda, testing::HasSubstr("CUDA"));
    EXPECT_EQ(render.picture()->shown, before.shown);
}

TEST(Develop, HoldsAnAutomaticExposureSteadyUntilTheLastFrame) {
    const Settings settings{.auto_exposure = true};
    protocol::Frame frame{.image = std::make_shared<const Image>(Image{1, 1, {splat(100)}}), .preview = true};
    const float metered = automatic_exposure(*frame.image);
    const gui::Look near{metered + 1, true};
    EXPECT_EQ(gui::develop(frame, settings).look.exposure, metered);
    EXPECT_EQ(gui::develop(frame, settings, near).look.exposure, near.exposure);
    EXPECT_NEAR(gui::develop(frame, settings, {metered + 9, true}).look.exposure, metered, 2);
    frame.finished = true;
    EXPECT_EQ(gui::develop(frame, settings, near).look.exposure, metered);
}

} // namespace
} // namespace raystack::test
