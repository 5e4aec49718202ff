// Powers and logarithms from series on `fused`, since every libm rounds differently.
#pragma once

#include <raystack/math/scalar.h>

namespace raystack {

/// e to that power, to 2 ULPs; 0 below -87, and infinite above 88.
RS_DEVICE float exponential(float x) {
    if (!(x >= -87 && x <= 88)) return x < 0 ? 0 : x * infinite();
    const float octaves = round_down(fused(x, 1.44269504F, 0.5F));
    const float rest = fused(octaves, 1.90465430e-9F, fused(octaves, -0.693147182F, x)); // ln 2, in two parts
    float sum = 1.0F / 5040;
    sum = fused(sum, rest, 1.0F / 720);
    sum = fused(sum, rest, 1.0F / 120);
    sum = fused(sum, rest, 1.0F / 24);
    sum = fused(sum, rest, 1.0F / 6);
    sum = fused(sum, rest, 0.5F);
    sum = fused(fused(sum, rest, 1), rest, 1);
    return sum * float_from_bits(static_cast<U32>(to_int(octaves) + 127) << 23);
}

/// The natural logarithm, to 3 ULPs; minus infinity for 0 and denormals, and a NaN below 0.
RS_DEVICE float logarithm(float x) {
    if (!is_finite(x) || x < 0x1p-126F)
        return x < 0 ? float_from_bits(0x7fc00000U) : (x < 1 ? -infinite() : x);
    // x = 2^octaves * m, with m within a factor of the root of 2 of 1.
    const int octaves = static_cast<int>((bits_of(x) + 0x004afb0dU) >> 23) - 127;
    const float m = float_from_bits(bits_of(x) - (static_cast<U32>(octaves) << 23));
    const float s = (m - 1) / (m + 1), s2 = s * s;
    const float tail = s2 * fused(fused(fused(2.0F / 9, s2, 2.0F / 7), s2, 2.0F / 5), s2, 2.0F / 3);
    return fused(static_cast<float>(octaves), 0.693147182F, fused(s, tail, 2 * s));
}

/// For a base of 0 or more. Its error grows with the result's logarithm.
RS_DEVICE float raised(float base, float exponent) {
    return exponent == 0 ? 1 : exponential(exponent * logarithm(base));
}

} // namespace raystack
