#pragma once

#include <array>
#include <vector>

namespace raystack {

/// A picture with the numbers that its file holds: RGBA, row by row from the top left.
struct Raster {
    int width = 0;
    int height = 0;
    bool coded = false; ///< from integers, which are scaled so that the largest is 1; otherwise linear
    std::vector<std::array<float, 4>> pixels;
};

} // namespace raystack
