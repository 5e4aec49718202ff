#include "renderer/render/on_device.h"

#include "import/open_scene.h"
#include "support/error.h"
#include "support/file.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace raystack::test {
namespace {

std::string text_of(Vec3 v) {
    return to_text(Float3{v.x, v.y, v.z});
}

} // namespace

Device& shared_device(DeviceChoice choice) {
    static const std::unique_ptr<Device> cpu = open_device(DeviceChoice::Cpu);
    if (choice == DeviceChoice::Cpu) return *cpu;
    static const std::unique_ptr<Device> cuda = open_device(DeviceChoice::Cuda);
    return *cuda;
}

std::optional<std::string> absence_of(DeviceChoice choice) {
    try {
        shared_device(choice);
        return {};
    } catch (const DeviceError& error) {
        return error.what();
    }
}

Render finished_render(Device& device, std::shared_ptr<const ResidentScene> scene, const Tuning& tuning) {
    Render render(device, std::move(scene), tuning);
    while (!render.schedule().finished()) render.step();
    return render;
}

std::vector<Finding> finished_scan(Device& device, std::shared_ptr<const ResidentScene> scene,
                                   const Tuning& tuning) {
    Scan scan(device, std::move(scene), tuning);
    while (!scan.schedule().finished()) scan.step();
    return scan.findings();
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            const std::vector<std::string>& extensions) {
    std::vector<std::filesystem::path> files;
    std::error_code absent;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent))
        if (std::ranges::count(extensions, extension_of(entry.path())) > 0) files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

Scene small_scene(const std::filesystem::path& file) {
    Scene scene = open_scene(file).scene;
    scene.settings.width = 53;
    scene.settings.height = 35;
    scene.settings.spp = 4;
    return scene;
}

void OnDevice::SetUp() {
    if (const auto reason = absence_of(GetParam())) GTEST_SKIP() << *reason;
}

Image OnDevice::render(const Scene& scene) {
    Developed film = finished_render(device(), device().load(scene)).develop();
    EXPECT_EQ(film.flagged, 0U);
    return std::move(film.image);
}

Capture OnDevice::trace(const Scene& scene, Pixel pixel) {
    Capture capture = trace_pixel(device(), *device().load(scene), {pixel});
    EXPECT_EQ(capture.verified, true);
    return capture;
}

TracedRay OnDevice::first_ray(const Scene& scene) {
    const Capture capture = trace(scene);
    return build_ray_tree(capture, capture.tracks.at(0)).rays.at(0);
}

std::string device_name(const testing::TestParamInfo<DeviceChoice>& info) {
    return info.param == DeviceChoice::Cpu ? "cpu" : "cuda";
}

testing::AssertionResult estimates(const Image& image, Color expected, double bias) {
    const auto count = static_cast<double>(image.pixels.size());
    for (int channel = 0; channel < 3; ++channel) {
        double sum = 0;
        for (const Color pixel : image.pixels) sum += pixel[channel];
        const double mean = sum / count;
        double variance = 0;
        for (const Color pixel : image.pixels) variance += std::pow(pixel[channel] - mean, 2) / (count - 1);
        const double error = std::sqrt(variance / count);
        const double wanted = expected[channel];
        if (std::abs(mean - wanted) <= 4 * error + bias * wanted && error <= 0.005 * wanted) continue;
        return testing::AssertionFailure()
               << fmt::format("channel {} is {} +- {}, and should be {}", channel, mean, error, wanted);
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult is_near(Vec3 actual, Vec3 expected, double tolerance) {
    if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << text_of(actual) << " should be " << text_of(expected);
}

testing::AssertionResult same_bits(const Image& a, const Image& b) {
    using Bits = std::array<U32, 3>;
    if (a.width != b.width || a.height != b.height) return testing::AssertionFailure() << "the sizes differ";
    for (int y = 0; y < a.height; ++y) {
        for (int x = 0; x < a.width; ++x) {
            if (std::bit_cast<Bits>(a.at(x, y)) == std::bit_cast<Bits>(b.at(x, y))) continue;
            return testing::AssertionFailure() << fmt::format("pixel {},{} is {} against {}", x, y,
                                                              text_of(a.at(x, y)), text_of(b.at(x, y)));
        }
    }
    return testing::AssertionSuccess();
}

Vec3 watched(const TracedRay& ray, std::string_view name) {
    for (const WatchedValue& value : ray.values) {
        if (value.site.name != name) continue;
        Float3 numbers{};
        for (std::size_t i = 0; i < value.components.size(); ++i)
            numbers.at(i) = std::get<float>(value.components[i]);
        return vec(numbers);
    }
    throw std::out_of_range(fmt::format("ray {} did not watch {}", ray.id, name));
}

} // namespace raystack::test
