#pragma once

#include "analysis/raster.h"
#include "capture/program_run.h"

namespace raystack {

struct PixelDifference {
    Pixel pixel;
    std::size_t channel = 0; ///< the one that differs most; 3 is alpha
    std::array<float, 4> a{}, b{};
    double distance = 0; ///< in that channel; infinite between a NaN and a number
    std::optional<std::uint64_t> ulps;
};

struct ImageDifference {
    Site site; ///< of a published image, with its name
    std::array<int, 2> size_a{}, size_b{};
    std::uint64_t differing = 0; ///< pixels; none are compared if the sizes differ
    std::optional<PixelDifference> first, largest;

    bool equal() const { return size_a == size_b && differing == 0; }
};

ImageDifference compare_images(const Raster& a, const Raster& b, double tolerance);
ImageDifference compare_images(const PublishedImage& a, const PublishedImage& b, double tolerance);

} // namespace raystack
