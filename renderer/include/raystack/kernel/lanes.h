// Eight floats at once, on a CPU. Each lane gets the bits that the scalar function of the same name gives.
#pragma once

#include <raystack/kernel/bvh_view.h>

namespace raystack::kernel::lanes {

using Floats = float __attribute__((vector_size(4 * lane_count)));
/// What a comparison gives: all ones where it holds.
using Truths = int __attribute__((vector_size(4 * lane_count)));

inline Floats all(float value) {
    return Floats{value, value, value, value, value, value, value, value};
}

inline Floats load(const float (&values)[lane_count]) {
    Floats loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

inline Floats fused(Floats a, Floats b, Floats c) {
#if defined(__FMA__) && !defined(__clang__)
    return __builtin_ia32_vfmaddps256(a, b, c);
#else
    for (int lane = 0; lane < lane_count; ++lane) c[lane] = raystack::fused(a[lane], b[lane], c[lane]);
    return c;
#endif
}

inline Floats minimum(Floats a, Floats b) {
    return b < a ? b : a;
}
inline Floats maximum(Floats a, Floats b) {
    return a < b ? b : a;
}

inline Floats reciprocal(Floats value) {
    const Floats magnitude = minimum(maximum(value < 0 ? -value : value, all(0x1p-120F)), all(0x1p120F));
    return 1 / (value < 0 ? -magnitude : magnitude); // differs only for -0
}

inline Floats difference_of_products(Floats a, Floats b, Floats c, Floats d) {
    const Floats product = c * d;
    return fused(a, b, -product) + fused(-c, d, product);
}

/// A bit for each lane.
inline U32 mask_of(Truths truths) {
#ifdef __AVX__
    return static_cast<U32>(__builtin_ia32_movmskps256(reinterpret_cast<Floats>(truths)));
#else
    U32 mask = 0;
    for (int lane = 0; lane < lane_count; ++lane) mask |= static_cast<U32>(truths[lane] & 1) << lane;
    return mask;
#endif
}

/// Clears the lowest bit, and says which it was.
inline int take_lane(U32& mask) {
    const int lane = __builtin_ctz(mask);
    mask &= mask - 1;
    return lane;
}

} // namespace raystack::kernel::lanes
