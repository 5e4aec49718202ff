// C++17, for nvcc.
#pragma once

#include <raystack/math/scalar.h>

namespace raystack {

/// Pixels, from the top left.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    RS_DEVICE bool contains(int column, int row) const {
        return column >= x && column < x + width && row >= y && row < y + height;
    }
    RS_DEVICE U64 size() const { return static_cast<U64>(width) * static_cast<U64>(height); }

    /// Of a pixel inside, row by row.
    RS_DEVICE U64 index_of(int column, int row) const {
        return static_cast<U64>(row - y) * static_cast<U64>(width) + static_cast<U64>(column - x);
    }

    RS_DEVICE Rect overlap(const Rect& other) const {
        const int left = maximum(x, other.x);
        const int top = maximum(y, other.y);
        return {left, top, maximum(minimum(x + width, other.x + other.width) - left, 0),
                maximum(minimum(y + height, other.y + other.height) - top, 0)};
    }
};

} // namespace raystack
