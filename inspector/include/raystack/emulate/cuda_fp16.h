// Half precision: storage, conversions and scalar arithmetic.
#pragma once

#include "math_intrinsics.h"

#include <type_traits>

namespace raystack::emulate {

/// Rounds to the nearest half, and a tie to the even one.
inline unsigned short half_bits(double value) {
    if (std::isnan(value)) return 0x7fff;
    const int sign = std::signbit(value) ? 0x8000 : 0;
    const double magnitude = std::fabs(value);
    if (magnitude >= 65520) return static_cast<unsigned short>(sign | 0x7c00);
    const int exponent = magnitude < 0x1p-14 ? -14 : std::ilogb(magnitude);
    // The significand's leading one carries into the exponent's field.
    const int significand = static_cast<int>(std::nearbyint(std::ldexp(magnitude, 10 - exponent)));
    return static_cast<unsigned short>(sign | ((exponent + 14) * 1024 + significand));
}

inline float half_value(unsigned short bits) {
    const int exponent = bits >> 10 & 31;
    const auto fraction = static_cast<float>(bits & 1023);
    float magnitude = exponent == 0 ? fraction * 0x1p-24F : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31) magnitude = fraction == 0 ? INFINITY : NAN;
    return bits >> 15 != 0 ? -magnitude : magnitude;
}

} // namespace raystack::emulate

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's
struct __half_raw {
    unsigned short x;
};

struct __half {
    __half() = default;
    constexpr __half(__half_raw raw) : bits_(raw.x) {}
    template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
    __half(T value) : bits_(raystack::emulate::half_bits(static_cast<double>(value))) {}

    operator float() const { return raystack::emulate::half_value(bits_); }
    constexpr operator __half_raw() const { return {bits_}; }

private:
    unsigned short bits_;
};
using half = __half;

inline __half __float2half(float x) {
    return x;
}
inline __half __float2half_rn(float x) {
    return x;
}
inline __half __double2half(double x) {
    return x;
}
inline __half __int2half_rn(int x) {
    return x;
}
inline float __half2float(__half x) {
    return x;
}
inline unsigned short __half_as_ushort(__half x) {
    return x.operator __half_raw().x;
}
inline __half __ushort_as_half(unsigned short bits) {
    return __half_raw{bits};
}

// A float has enough bits that rounding twice gives what rounding once would. Comparisons go through float.
inline __half __hadd(__half a, __half b) {
    return float{a} + float{b};
}
inline __half __hsub(__half a, __half b) {
    return float{a} - float{b};
}
inline __half __hmul(__half a, __half b) {
    return float{a} * float{b};
}
inline __half __hdiv(__half a, __half b) {
    return float{a} / float{b};
}
inline __half __hneg(__half a) {
    return -float{a};
}
inline __half __habs(__half a) {
    return std::fabs(float{a});
}
inline bool __hisnan(__half a) {
    return std::isnan(float{a});
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

inline __half operator+(__half a, __half b) {
    return __hadd(a, b);
}
inline __half operator-(__half a, __half b) {
    return __hsub(a, b);
}
inline __half operator*(__half a, __half b) {
    return __hmul(a, b);
}
inline __half operator/(__half a, __half b) {
    return __hdiv(a, b);
}
inline __half operator-(__half a) {
    return __hneg(a);
}
inline __half& operator+=(__half& a, __half b) {
    return a = a + b;
}
inline __half& operator-=(__half& a, __half b) {
    return a = a - b;
}
inline __half& operator*=(__half& a, __half b) {
    return a = a * b;
}
inline __half& operator/=(__half& a, __half b) {
    return a = a / b;
}
