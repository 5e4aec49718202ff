// Maps from uniform random numbers in [0, 1) to other distributions.
#pragma once

#include <raystack/math/trigonometry.h>
#include <raystack/math/vector.h>

namespace raystack {

/// Uniform on the unit disk, by Shirley and Chiu's concentric map.
RS_DEVICE Vec2 sample_disk(Vec2 u) {
    const float a = fused(u.x, 2, -1);
    const float b = fused(u.y, 2, -1);
    const bool wide = absolute(a) > absolute(b);
    const float radius = wide ? a : b;
    const SineCosine angle = sine_cosine(ratio(wide ? b : a, radius) * 0.125F);
    return (wide ? Vec2{angle.cosine, angle.sine} : Vec2{angle.sine, angle.cosine}) * radius;
}

/// About +Z, with the density cos / pi.
RS_DEVICE Vec3 sample_cosine_hemisphere(Vec2 u) {
    const Vec2 disk = sample_disk(u);
    return {disk.x, disk.y, safe_root(fused(-disk.x, disk.x, fused(-disk.y, disk.y, 1)))};
}

/// Uniform on the cap about +Z of that height (1 - cos), with the density 1 / (2 pi height).
RS_DEVICE Vec3 sample_cap(Vec2 u, float height) {
    const float drop = u.x * height;
    const float radius = safe_root(drop * (2 - drop));
    const SineCosine angle = sine_cosine(u.y);
    return {radius * angle.cosine, radius * angle.sine, 1 - drop};
}

/// Uniform on a triangle, as the weights of its corners.
RS_DEVICE Vec3 sample_triangle(Vec2 u) {
    const float root = safe_root(u.x);
    return {1 - root, root * (1 - u.y), root * u.y};
}

/// In [0, 1], with a density that runs straight from `first` to `last`. Neither is negative.
RS_DEVICE float sample_ramp(float u, float first, float last) {
    const float start = first + last > 0 ? ratio(first, first + last) : 0.5F;
    return minimum(ratio(u, start + safe_root(mix(square(start), square(1 - start), u))), 1.0F);
}

struct CdfSample {
    int index;
    float chance;    ///< of that index; never 0
    float remainder; ///< where in its interval the number fell: a fresh uniform number
};

/// `cdf` has count + 1 entries that rise from 0 to 1.
template <class Floats>
RS_DEVICE CdfSample sample_cdf(Floats cdf, int count, float u) {
    int low = 0;
    for (int high = count; high - low > 1;) {
        const int middle = (low + high) / 2;
        const bool below = cdf[middle] <= u;
        low = below ? middle : low;
        high = below ? high : middle;
    }
    const float chance = cdf[low + 1] - cdf[low];
    return {low, chance, minimum(ratio(u - cdf[low], chance), almost_one)};
}

/// Veach's weight, with exponent 2, for a sample drawn with the density `chosen` > 0.
RS_DEVICE float power_heuristic(float chosen, float other) {
    return reciprocal(1 + square(ratio(other, chosen)));
}

} // namespace raystack
