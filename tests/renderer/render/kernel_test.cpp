// Integrators that are compiled at run time. Tests that use one file share its compilation, through the
// cache.
#include "format/kernel_file.h"
#include "renderer/render/on_device.h"

#include <gmock/gmock.h>

namespace raystack::test {
namespace {

ON_EACH_DEVICE(UserKernel);

Scene with_kernel(Scene scene, std::string_view file) {
    use_kernel(scene, source_path(file));
    scene.kernel.asset = read_kernel_files(scene.kernel.file).sources;
    scene.kernel.allowed = true;
    return scene;
}

Scene dials(KernelValues values = {}) {
    Scene scene = with_kernel(dark_stage(), "tests/renderer/render/fixtures/dials.cu");
    scene.kernel.values = std::move(values);
    return scene;
}

Scene occlusion() {
    Scene scene = with_kernel(dark_stage(), "renderer/integrators/ambient_occlusion.cu");
    scene.settings.spp = 4096;
    add_object(scene, quad(), lambertian(splat(1)));
    add_object(scene, Shape::Sphere, lambertian(splat(1)), {.translation = {0, 0, 2}});
    view_line(scene, {3, 0, 1}, {0, 0, 0});
    return scene;
}

TEST_P(UserKernel, ACopyOfThePathTracerGivesTheBuiltInFilm) {
    for (const char* file : {"scenes/box.rscene", "scenes/materials.rscene",
                             "tests/renderer/render/fixtures/soft-lamps.rscene"}) {
        const Scene built_in = small_scene(source_path(file));
        const Scene copy = with_kernel(built_in, "renderer/integrators/path.cu");
        EXPECT_TRUE(same_bits(render(copy), render(built_in))) << file;

        const Capture own = trace(built_in, {26, 24}), copied = trace(copy, {26, 24});
        EXPECT_EQ(copied.verified, true);
        EXPECT_EQ(copied.integrator, "path.cu");
        ASSERT_EQ(copied.tracks.size(), own.tracks.size());
        EXPECT_EQ(copied.tracks.back().events, own.tracks.back().events);
    }
}

TEST_P(UserKernel, TheExampleGivesTheShareOfTheSkyThatIsOpen) {
    // A sphere of radius r, at a distance d along the normal, hides (r / d)^2 of the cosine-weighted sky.
    Scene scene = occlusion();
    scene.kernel.values["radius"] = 10.0F;
    EXPECT_TRUE(estimates(render(scene), splat(0.75F)));
    scene.kernel.values["radius"] = 0.9F;
    EXPECT_TRUE(estimates(render(scene), splat(1)));
}

TEST_P(UserKernel, DeclaresItsParameters) {
    const BuildReport report = device().build(*device().load(dials()), Use::Render, infinite()).value();
    EXPECT_EQ(report.parameters,
              (std::vector<KernelParameter>{{"gamma", "A name that the C library has too", 0.1F, {0, 0.1F}},
                                            {"levels", "", std::int64_t{3}, {0, 20}},
                                            {"maths", "", false, {}},
                                            {"tint", "Multiplies all", Vec3{1, 0.5F, 0.25F}, {0}}}))
        << report.output;
    EXPECT_THAT(report.diagnostics, testing::IsEmpty());
}

TEST_P(UserKernel, ValuesReachItWithoutACompilation) {
    const auto first = device().load(dials());
    const auto second = device().load(
        dials({{"gamma", std::int64_t{0}}, {"levels", std::int64_t{16}}, {"tint", Vec3{1, 2, 3}}}));
    EXPECT_TRUE(is_near(finished_render(device(), first).develop().image.pixels[0], {3.1F, 1.55F, 0.775F}));
    EXPECT_TRUE(device().build(*second, Use::Render, 0)) << "it should be there at once";
    EXPECT_EQ(finished_render(device(), second).develop().image.pixels[0], (Vec3{1597, 3194, 4791}));
    // The first keeps its own, and what does not fit a declaration is passed over.
    const Image defaults = finished_render(device(), first).develop().image;
    EXPECT_TRUE(is_near(defaults.pixels[0], {3.1F, 1.55F, 0.775F}));
    EXPECT_TRUE(same_bits(render(dials({{"gamma", 7.0F}, {"levels", true}, {"other", 1.0F}})), defaults));
}

TEST_P(UserKernel, ACaptureAndAScanNameItsLines) {
    const Scene scene = dials({{"levels", std::int64_t{5}}});
    const Capture capture = trace(scene);
    EXPECT_EQ(capture.verified, true);
    const std::string file = scene.kernel.file;
    EXPECT_THAT(capture.sites, testing::Contains(Site{"brightness", file, 19}));
    EXPECT_THAT(capture.sources.at(file), testing::HasSubstr("RS_WATCH(brightness)"));

    const std::vector<Finding> findings = finished_scan(device(), device().load(scene));
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings[0].site, (Site{"levels != 5", file, 20}));
    EXPECT_EQ(finished_render(device(), device().load(scene)).develop().flagged, 64U);
}

TEST_P(UserKernel, AnotherDeviceFindsItInTheCache) {
    const Image image = render(dials());
    const std::unique_ptr<Device> other = open_device(GetParam());
    const auto scene = other->load(dials());
    EXPECT_TRUE(other->build(*scene, Use::Render, infinite())->cached);
    EXPECT_TRUE(same_bits(finished_render(*other, scene).develop().image, image));
}

TEST_P(UserKernel, IsNotCompiledUntilItIsAllowed) {
    Scene scene = dials();
    scene.kernel.allowed = false;
    EXPECT_THROW(device().build(*device().load(scene), Use::Render, 0), InputError);
    EXPECT_THROW(render(scene), InputError);
}

TEST_P(UserKernel, ADebugBuildGivesTheSameBits) {
    Scene scene = small_scene(source_path("scenes/box.rscene"));
    const Image optimised = render(scene);
    scene.kernel.debug = true;
    EXPECT_TRUE(same_bits(render(scene), optimised));
    const Capture capture = trace(scene, {26, 24});
    EXPECT_EQ(capture.verified, true);
    EXPECT_EQ(capture.integrator, "path (strict, debug)");
}

TEST_P(UserKernel, FastMathRoundsOtherwiseAndIsStillReplayed) {
    Scene scene = small_scene(source_path("scenes/hall.rscene"));
    const Image strict = render(scene);
    scene.kernel.arithmetic = Arithmetic::Fast;
    const Image fast = finished_render(device(), device().load(scene)).develop().image;
    EXPECT_FALSE(same_bits(fast, strict));
    std::size_t close = 0;
    for (std::size_t index = 0; index < fast.pixels.size(); ++index)
        close += is_near(fast.pixels[index], strict.pixels[index], 0.01) ? 1 : 0;
    EXPECT_GT(close, fast.pixels.size() * 95 / 100);
    for (int x = 0; x < 53; x += 4) EXPECT_EQ(trace(scene, {x, 20}).verified, true);
}

TEST(CudaKernel, TheHeadersMathsGivesTheCpusBits) {
    if (const auto reason = absence_of(DeviceChoice::Cuda)) GTEST_SKIP() << *reason;
    Scene scene = dials({{"maths", true}});
    scene.settings = {.width = 512, .height = 512, .spp = 1, .integrator = Integrator::Kernel};
    const auto film_on = [&](DeviceChoice choice) {
        return finished_render(shared_device(choice), shared_device(choice).load(scene)).develop().image;
    };
    EXPECT_TRUE(same_bits(film_on(DeviceChoice::Cuda), film_on(DeviceChoice::Cpu)));
}

} // namespace
} // namespace raystack::test
