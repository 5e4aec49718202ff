// A pixel depends on the scene alone: not on the launches, the threads, what was loaded before, or the
// device.
#include "renderer/render/on_device.h"

#include "image/texture_file.h"
#include "support/error.h"

#include <fmt/core.h>

#include <atomic>
#include <random>

namespace raystack::test {
namespace {

namespace fs = std::filesystem;

ON_EACH_DEVICE(SameBits);

constexpr const char* soft_lamps = "tests/renderer/render/fixtures/soft-lamps.rscene";

class CountingMemory : public Memory {
public:
    explicit CountingMemory(Device& device) : device_(device) {}

    std::shared_ptr<const void> place(std::shared_ptr<const void> bytes, std::size_t size) override {
        placed += size;
        return device_.place(std::move(bytes), size);
    }
    kernel::BvhLayout layout() const override { return device_.layout(); }

    std::atomic<std::size_t> placed = 0;

private:
    Device& device_;
};

const std::array<Tuning, 6> tunings = {
    {{}, {{1, 1}, 700}, {{32, 1}, 1}, {{16, 16}, 7000}, {{7, 5}, 1000}, {{1, 256}, Launch::most_threads}}};

TEST_P(SameBits, ForAnyBlockShapeLaunchSizeAndThreadCount) {
    const auto one_thread = open_device(DeviceChoice::Cpu, 1);
    for (const char* file : {"scenes/box.rscene", "scenes/hall.rscene", soft_lamps}) {
        const Scene scene = small_scene(source_path(file));
        const Developed expected = finished_render(*one_thread, one_thread->load(scene)).develop();
        const auto resident = device().load(scene);
        for (const Tuning& tuning : tunings) {
            const Developed film = finished_render(device(), resident, tuning).develop();
            EXPECT_TRUE(same_bits(film.image, expected.image))
                << tuning.block.width << "x" << tuning.block.height;
            EXPECT_EQ(film.rays, expected.rays);
        }
    }
}

TEST_P(SameBits, InAnUnfinishedRenderAsInAShorterOne) {
    Scene scene = small_scene(source_path("scenes/box.rscene"));
    const Image expected = render(scene);
    scene.settings.spp = 100;
    Render longer(device(), device().load(scene), {{}, 1000});
    while (longer.schedule().samples() < 4) longer.step();
    EXPECT_TRUE(same_bits(longer.develop().image, expected));
    scene.settings.spp = 4;
    scene.settings.seed = 1;
    EXPECT_FALSE(same_bits(render(scene), expected));
    EXPECT_THROW(Render(device(), device().load(scene), {{32, 32}}), InputError);
}

TEST_P(SameBits, AfterAnEditThatReusesTheResidentMeshes) {
    CountingMemory memory(device());
    AssetCache assets(memory);
    Scene scene = dark_stage();
    scene.environment = {EnvironmentType::Sky};
    add_object(scene, Shape::Knot, {});
    const auto before = compile_scene(scene, assets);
    EXPECT_GT(memory.placed.exchange(0), 500'000U);

    scene.nodes[0].transform.rotation.y = 40;
    scene.materials[0].metallic = 1;
    const auto after = compile_scene(scene, assets);
    EXPECT_LT(memory.placed, 2000U);
    EXPECT_TRUE(same_bits(finished_render(device(), after).develop().image, render(scene)));
}

TEST_P(SameBits, AHiddenOrDeletedMeshStaysResidentUpToALimit) {
    Scene knot = dark_stage();
    add_object(knot, Shape::Knot, {});
    Scene hidden = knot;
    hidden.nodes[0].visible = false;
    Scene torus = dark_stage();
    add_object(torus, Shape::Torus, {});

    CountingMemory memory(device());
    AssetCache assets(memory, knot.meshes[0].asset->data.triangles.size());
    const auto uploads_geometry = [&](const Scene& scene) {
        compile_scene(scene, assets);
        return memory.placed.exchange(0) > 2000;
    };
    EXPECT_TRUE(uploads_geometry(knot));
    for (const Scene& scene : {hidden, knot, dark_stage(), knot}) EXPECT_FALSE(uploads_geometry(scene));
    EXPECT_TRUE(uploads_geometry(torus));
    EXPECT_FALSE(uploads_geometry(dark_stage()));
    EXPECT_FALSE(uploads_geometry(torus));
    EXPECT_TRUE(uploads_geometry(knot));
}

std::vector<fs::path> every_scene() {
    std::vector<fs::path> files = files_in(source_path("scenes"), {".rscene"});
    files.push_back(source_path(soft_lamps));
    const auto models =
        files_in(public_path("models"), {".gltf", ".glb", ".obj", ".fbx", ".ply", ".stl", ".dae"});
    files.insert(files.end(), models.begin(), models.end());
    if (models.empty()) files.push_back(public_path("models") / "absent.gltf"); // shows as a skipped test
    return files;
}

/// The first event that differs, with its source line.
testing::AssertionResult same_events(const Capture& a, const Capture& b) {
    if (a.tracks.size() != b.tracks.size()) return testing::AssertionFailure() << "the sample counts differ";
    for (std::size_t sample = 0; sample < a.tracks.size(); ++sample) {
        const std::vector<Event>& events = a.tracks[sample].events;
        const auto [first, other] = std::ranges::mismatch(events, b.tracks[sample].events);
        if (first == events.end() && other == b.tracks[sample].events.end()) continue;
        const Site site = first == events.end() ? b.sites[other->site] : a.sites[first->site];
        return testing::AssertionFailure() << fmt::format("sample {} first differs at {} ({}:{})", sample,
                                                          site.name, site.file, site.line);
    }
    return a.sites == b.sites ? testing::AssertionSuccess()
                              : testing::AssertionFailure() << "the sites differ";
}

class BothDevices : public testing::TestWithParam<fs::path> {
protected:
    void SetUp() override {
        if (const auto reason = absence_of(DeviceChoice::Cuda)) GTEST_SKIP() << *reason;
        SKIP_WITHOUT(GetParam());
        scene_ = small_scene(GetParam());
        scene_.settings.width = 157;
        scene_.settings.height = 101;
        if (GetParam().extension() == ".rscene") return;

        // The models take turns under each sky and under the default one.
        const auto skies = files_in(public_path("skies"), {".exr", ".hdr"});
        const auto scenes = every_scene();
        const std::size_t turn =
            (std::ranges::find(scenes, GetParam()) - scenes.begin()) % (skies.size() + 1);
        if (turn < skies.size())
            scene_.environment = {EnvironmentType::Image,          splat(1), 1, 35, {},
                                  share(load_texture(skies[turn]))};
    }

    void load(Integrator integrator, int stack) {
        scene_.settings.integrator = integrator;
        scene_.settings.stack = stack;
        on_cpu_ = cpu().load(scene_);
        on_cuda_ = cuda().load(scene_);
    }

    void expect_same_films() const {
        const Developed expected = finished_render(cpu(), on_cpu_).develop();
        for (const Tuning& tuning : tunings) {
            const Developed film = finished_render(cuda(), on_cuda_, tuning).develop();
            EXPECT_TRUE(same_bits(film.image, expected.image))
                << tuning.block.width << "x" << tuning.block.height;
            EXPECT_EQ(film.rays, expected.rays);
            EXPECT_EQ(film.flagged, expected.flagged);
        }
    }

    void expect_same_captures() const {
        const Tuning one_launch = {{}, Launch::most_threads};
        Render cpu_render = finished_render(cpu(), on_cpu_, one_launch);
        Render cuda_render = finished_render(cuda(), on_cuda_, one_launch);
        const Image cpu_film = cpu_render.develop().image;
        const Image cuda_film = cuda_render.develop().image;
        std::mt19937 random(static_cast<U32>(scene_.settings.integrator));
        for (int turn = 0; turn < 1000; ++turn) {
            const Pixel pixel = {static_cast<int>(random() % cpu_film.width),
                                 static_cast<int>(random() % cpu_film.height)};
            SCOPED_TRACE(fmt::format("pixel {},{}", pixel.x, pixel.y));
            const auto click = [&](Device& device, const Render& render, const Image& film) {
                return replay_pixel(device, render.scene(), render.launches_of(pixel, scene_.settings.spp),
                                    {pixel}, film.at(pixel.x, pixel.y));
            };
            const Capture a = click(cpu(), cpu_render, cpu_film);
            const Capture b = click(cuda(), cuda_render, cuda_film);
            ASSERT_EQ(a.verified, true);
            ASSERT_EQ(b.verified, true);
            ASSERT_EQ(a.dropped + b.dropped, 0U);
            ASSERT_TRUE(same_events(a, b));
            ASSERT_TRUE(a.tracks == b.tracks) << "the threads differ";
        }
    }

    void expect_same_findings() const {
        const std::vector<Finding> a = finished_scan(cpu(), on_cpu_);
        const std::vector<Finding> b = finished_scan(cuda(), on_cuda_);
        const auto all_but_thread = [](const Finding& f) {
            return std::tie(f.kind, f.site, f.message, f.count, f.pixel, f.sample, f.pixels);
        };
        EXPECT_TRUE(std::ranges::equal(a, b, {}, all_but_thread, all_but_thread))
            << a.size() << " findings on cpu, " << b.size() << " on cuda";
    }

private:
    static Device& cpu() { return shared_device(DeviceChoice::Cpu); }
    static Device& cuda() { return shared_device(DeviceChoice::Cuda); }

    Scene scene_;
    std::shared_ptr<const ResidentScene> on_cpu_;
    std::shared_ptr<const ResidentScene> on_cuda_;
};

TEST_P(BothDevices, GiveTheSameFilmsCapturesAndFindings) {
    for (const Integrator integrator : both_integrators) {
        SCOPED_TRACE(integrator == Integrator::Path ? "path" : "whitted");
        load(integrator, 16);
        expect_same_films();
        expect_same_captures();
        expect_same_findings();
    }
    SCOPED_TRACE("whitted, overflowing");
    load(Integrator::Whitted, 2);
    expect_same_films();
    expect_same_findings();
}

std::string scene_name(const testing::TestParamInfo<fs::path>& info) {
    std::string name = info.param.filename().string();
    std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(cuda, BothDevices, testing::ValuesIn(every_scene()), scene_name);

} // namespace
} // namespace raystack::test
