#pragma once

#include <raystack/math/vector.h>

namespace raystack {

/// An axis-aligned box, empty until something is added.
struct Box {
    Vec3 low = splat(infinite());
    Vec3 high = splat(-infinite());

    void add(Vec3 point) { add(Box{point, point}); }
    void add(const Box& other) {
        low = minimum(low, other.low);
        high = maximum(high, other.high);
    }

    bool empty() const { return !(low.x <= high.x); }
    Vec3 centre() const { return low * 0.5F + high * 0.5F; }
    Vec3 size() const { return high - low; }

    /// `index` picks low or high on each axis with its three bits.
    Vec3 corner(int index) const {
        return {(index & 1) != 0 ? high.x : low.x, (index & 2) != 0 ? high.y : low.y,
                (index & 4) != 0 ? high.z : low.z};
    }

    float half_area() const {
        const Vec3 side = size();
        return side.x * side.y + side.y * side.z + side.z * side.x;
    }
};

} // namespace raystack
