// Scalar operations that give the same bits on both devices. The names differ from <cmath>'s so that
// `using namespace raystack` is never ambiguous beside CUDA's built-in functions.
#pragma once

#include <raystack/probe/platform.h>

namespace raystack {

constexpr float pi = 3.14159265358979323846F;
constexpr float inverse_pi = 0.318309886183790671538F;
/// The largest float below 1.
constexpr float almost_one = 0x1.fffffep-1F;

RS_DEVICE float infinite() {
    return float_from_bits(0x7f800000U);
}

// Compare and select: fminf and fmaxf differ between the devices in the sign of zero.
template <class T>
RS_DEVICE T minimum(T a, T b) {
    return b < a ? b : a;
}
template <class T>
RS_DEVICE T maximum(T a, T b) {
    return a < b ? b : a;
}
#if defined(__AVX__) && defined(__GNUC__) && !defined(__CUDACC__)
// The same, without the branches that GCC makes of them.
template <>
RS_DEVICE float minimum(float a, float b) {
    asm("vminss %1, %2, %0" : "=x"(a) : "x"(a), "x"(b));
    return a;
}
template <>
RS_DEVICE float maximum(float a, float b) {
    asm("vmaxss %1, %2, %0" : "=x"(a) : "x"(a), "x"(b));
    return a;
}
#endif
template <class T>
RS_DEVICE T clamped(T value, T low, T high) {
    return minimum(maximum(value, low), high);
}

#ifdef __CUDA_ARCH__
#define RS_MATH(function) ::function
#else
#define RS_MATH(function) __builtin_##function
#endif

/// a * b + c, rounded once. The build never fuses on its own.
RS_DEVICE float fused(float a, float b, float c) {
    return RS_MATH(fmaf)(a, b, c);
}
RS_DEVICE float square_root(float value) {
    return RS_MATH(sqrtf)(value);
}
RS_DEVICE float absolute(float value) {
    return RS_MATH(fabsf)(value);
}
RS_DEVICE float round_down(float value) {
    return RS_MATH(floorf)(value);
}
RS_DEVICE float with_sign_of(float magnitude, float sign) {
    return RS_MATH(copysignf)(magnitude, sign);
}

#undef RS_MATH

RS_DEVICE float square(float value) {
    return value * value;
}

/// For positive limits; false for a NaN.
RS_DEVICE bool is_between(float value, float low, float high) {
    return bits_of(value) - bits_of(low) <= bits_of(high) - bits_of(low);
}

// A GPU's `/` and sqrtf each branch to a subroutine for extreme arguments, which bloats a kernel and breaks
// up its scheduling. The next two rule those arguments out instead. One Newton step on the hardware's
// estimate then rounds correctly, so they still give the CPU's bits. A CPU prefers a branch that it can
// predict.

/// 1 / value, with the value's magnitude held between 2^-120 and 2^120: never infinite, and never zero.
RS_DEVICE float reciprocal(float value) {
#ifndef __CUDA_ARCH__
    if (!RS_UNLIKELY(!is_between(absolute(value), 0x1p-120F, 0x1p120F))) return 1 / value;
#endif
    const float held = with_sign_of(clamped(absolute(value), 0x1p-120F, 0x1p120F), value);
#ifdef __CUDA_ARCH__
    float estimate;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(estimate) : "f"(held));
    return fused(estimate, fused(-held, estimate, 1), estimate);
#else
    return 1 / held;
#endif
}

/// The square root, but 0 below 2^-100, where rounding may have pushed a value, and at most 2^60.
RS_DEVICE float safe_root(float value) {
#ifndef __CUDA_ARCH__
    if (!RS_UNLIKELY(!is_between(value, 0x1p-100F, 0x1p120F))) return square_root(value);
#endif
    const float held = minimum(value, 0x1p120F);
#ifdef __CUDA_ARCH__
    float inverse;
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(held));
    const float estimate = held * inverse;
    const float root = fused(fused(-estimate, estimate, held), 0.5F * inverse, estimate);
#else
    const float root = square_root(held);
#endif
    return held < 0x1p-100F ? 0 : root;
}

/// a / b within two roundings, by `reciprocal`.
RS_DEVICE float ratio(float a, float b) {
    return a * reciprocal(b);
}

RS_DEVICE float mix(float a, float b, float t) {
    return fused(t, b - a, a);
}

/// a * b - c * d within two roundings, so with the exact sign (Kahan's algorithm).
RS_DEVICE float difference_of_products(float a, float b, float c, float d) {
    const float product = c * d;
    return fused(a, b, -product) + fused(-c, d, product);
}

/// Truncates, saturating at plus or minus 2^30; a NaN gives 0. A plain cast is device-dependent there.
RS_DEVICE int to_int(float value) {
    return is_nan(value) ? 0 : static_cast<int>(clamped(value, -0x1p30F, 0x1p30F));
}

} // namespace raystack
