// Runs a test once on each device, and compares pictures.
#pragma once

#include "analysis/ray_tree.h"
#include "render/render.h"
#include "render/replay.h"
#include "render/scan.h"
#include "renderer/support/stage.h"
#include "support/places.h"

#include <algorithm>
#include <numbers>

namespace raystack::test {

inline constexpr std::array both_integrators = {Integrator::Path, Integrator::Whitted};
constexpr double degree = std::numbers::pi / 180;

/// Opened once. Throws DeviceError if it cannot be had.
Device& shared_device(DeviceChoice choice);
/// Why that device cannot be had, if it cannot.
std::optional<std::string> absence_of(DeviceChoice choice);

Render finished_render(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning = {});
std::vector<Finding> finished_scan(Device& device, std::shared_ptr<const ResidentScene> scene,
                                   const Tuning& tuning = {});

/// Every file below the folder that has one of the extensions, in order of name.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            const std::vector<std::string>& extensions);
/// The file's scene at a size that is quick, and is a multiple of no block.
Scene small_scene(const std::filesystem::path& file);

class OnDevice : public testing::TestWithParam<DeviceChoice> {
protected:
    void SetUp() override;

    static Device& device() { return shared_device(GetParam()); }
    /// Fails the test if a pixel is flagged.
    static Image render(const Scene& scene);
    static Capture trace(const Scene& scene, Pixel pixel = {});
    /// The camera ray of the top left pixel's first sample.
    static TracedRay first_ray(const Scene& scene);
};

std::string device_name(const testing::TestParamInfo<DeviceChoice>& info);

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name being declared
#define ON_EACH_DEVICE(Suite)                                                                                \
    using Suite = OnDevice;                                                                                  \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(DeviceChoice::Cpu, DeviceChoice::Cuda), device_name)
// NOLINTEND(bugprone-macro-parentheses)

/// For pixels that each estimate `expected`: their mean is within four standard errors of it, allowing a
/// relative `bias` for rounding, and that error is below half a percent.
testing::AssertionResult estimates(const Image& image, Color expected, double bias = 2e-5);

testing::AssertionResult is_near(Vec3 actual, Vec3 expected, double tolerance = 1e-5);
testing::AssertionResult same_bits(const Image& a, const Image& b);

inline Vec3 vec(const Float3& v) {
    return {v[0], v[1], v[2]};
}
inline Vec3 vec(double x, double y, double z) {
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}
inline Color operator*(Color color, double factor) {
    return vec(color.x * factor, color.y * factor, color.z * factor);
}

/// The floats that the ray watched under that name, padded with zeros. Throws if it watched none.
Vec3 watched(const TracedRay& ray, std::string_view name);

} // namespace raystack::test
