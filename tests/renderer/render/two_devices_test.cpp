#include "renderer/render/on_device.h"

#include "format/kernel_file.h"
#include "render/build_comparison.h"
#include "scene/kernel_choice.h"

namespace raystack::test {
namespace {

Changes changes_between_devices(const Scene& scene) {
    Device& cpu = shared_device(DeviceChoice::Cpu);
    Device& cuda = shared_device(DeviceChoice::Cuda);
    BuildComparison comparison({&cpu, cpu.load(scene)}, {&cuda, cuda.load(scene)});
    while (!comparison.finished()) comparison.step();
    return comparison.changes();
}

TEST(TwoDevices, DifferOnlyWhereAKernelCallsTheMathsLibrary) {
    if (const auto absence = absence_of(DeviceChoice::Cuda)) GTEST_SKIP() << *absence;
    Scene scene = small_scene(source_path("scenes/box.rscene"));
    EXPECT_EQ(changes_between_devices(scene).changed, 0U);

    use_kernel(scene, source_path("tests/renderer/render/fixtures/library_maths.cu"));
    scene.kernel.asset = read_kernel_files(scene.kernel.file).sources;
    scene.kernel.allowed = true;
    const Changes changes = changes_between_devices(scene);
    EXPECT_EQ(changes.beyond_rounding, 0U);
    ASSERT_EQ(changes.causes.size(), 1U);
    const Cause& cause = changes.causes.front().worst;
    EXPECT_EQ(cause.kind, Cause::Kind::Rounding);
    EXPECT_EQ(cause.site.name, "wave");
    EXPECT_EQ(cause.site.line, 9);
    EXPECT_LT(cause.first->ulps, 32U);
}

} // namespace
} // namespace raystack::test
