#pragma once

#include <raystack/math/vector.h>

#include <cstddef>
#include <vector>

namespace raystack {

/// A rendered picture: linear RGB, row by row from the top left.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Color> pixels;

    Color at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

} // namespace raystack
