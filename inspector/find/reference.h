// A picture against the one that it should be.
#pragma once

#include "analysis/raster.h"
#include "find/layer.h"

namespace raystack {

/// For each pixel, the largest distance between the two in a colour channel. They must be of one size.
Layer difference_layer(const Raster& picture, const Raster& reference);

struct DifferenceSummary {
    std::uint64_t differing = 0;
    double root_mean_square = 0; ///< of the finite differences
    /// Worst first, NaNs before all. None is within `spacing` pixels of a worse one, so that one blot does
    /// not fill the list.
    std::vector<Pixel> worst;
};

DifferenceSummary summarise(const Layer& difference, std::size_t most, int spacing = 3);

} // namespace raystack
