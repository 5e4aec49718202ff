#include "analysis/image_difference.h"

#include "analysis/closeness.h"

#include <cmath>

namespace raystack {
namespace {

using Rgba = std::array<float, 4>;

Rgba with_alpha(const Rgba& pixel) {
    return pixel;
}

Rgba with_alpha(const Float3& pixel) {
    return {pixel[0], pixel[1], pixel[2], 1};
}

std::optional<PixelDifference> compare_pixels(const Rgba& a, const Rgba& b, double tolerance) {
    std::optional<PixelDifference> worst;
    for (std::size_t channel = 0; channel < a.size(); ++channel) {
        if (agree(a[channel], b[channel], tolerance)) continue;
        const double gap = std::abs(double{a[channel]} - b[channel]);
        const double distance = std::isnan(gap) ? HUGE_VAL : gap;
        if (!worst || distance > worst->distance)
            worst = PixelDifference{{}, channel, a, b, distance, ulps_between(a[channel], b[channel])};
    }
    return worst;
}

template <class Picture>
ImageDifference compare(const Picture& a, const Picture& b, double tolerance, bool coded) {
    ImageDifference result{.size_a = {a.width, a.height}, .size_b = {b.width, b.height}};
    if (result.size_a != result.size_b) return result;
    for (std::size_t index = 0; index < a.pixels.size(); ++index) {
        auto found = compare_pixels(with_alpha(a.pixels[index]), with_alpha(b.pixels[index]), tolerance);
        if (!found) continue;
        found->pixel = {static_cast<int>(index % a.width), static_cast<int>(index / a.width)};
        if (coded) found->ulps.reset();
        if (result.differing++ == 0) result.first = found;
        if (!result.largest || found->distance > result.largest->distance) result.largest = found;
    }
    return result;
}

} // namespace

ImageDifference compare_images(const Raster& a, const Raster& b, double tolerance) {
    return compare(a, b, tolerance, a.coded || b.coded);
}

ImageDifference compare_images(const PublishedImage& a, const PublishedImage& b, double tolerance) {
    const bool from_file = a.site.line == 0;
    ImageDifference result = compare(a, b, tolerance, from_file);
    result.site = {a.name, a.site.file, a.site.line};
    return result;
}

} // namespace raystack
