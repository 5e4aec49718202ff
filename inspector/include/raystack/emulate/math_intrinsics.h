// CUDA's intrinsics for arithmetic, conversions and bits.
#pragma once

#include <cmath>
#include <cstring>
#include <limits>

namespace raystack::emulate {

template <class To, class From>
To same_bits(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

/// The value, hidden from the compiler so that it cannot fuse it with the next operation.
template <class T>
T unfused(T value) {
    const volatile T rounded = value;
    return rounded;
}

/// A whole number, clamped to the integer's range.
template <class Integer, class Real>
Integer saturate(Real whole, Integer for_nan) {
    using Limits = std::numeric_limits<Integer>;
    if (std::isnan(whole)) return for_nan;
    if (whole <= static_cast<Real>(Limits::min())) return Limits::min();
    if (whole >= static_cast<Real>(Limits::max())) return Limits::max();
    return static_cast<Integer>(whole);
}

} // namespace raystack::emulate

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's

// glibc declares these names and does not define them. They are as exact as the functions they stand for.
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define __sinf sinf
#define __cosf cosf
#define __tanf tanf
#define __sincosf sincosf

inline float __fdividef(float x, float y) {
    return x / y;
}
inline float __saturatef(float x) {
    return x > 0 ? (x < 1 ? x : 1) : 0;
}
inline float __frsqrt_rn(float x) {
    return static_cast<float>(1 / std::sqrt(double{x}));
}
inline float __fmaf_rn(float x, float y, float z) {
    return std::fma(x, y, z);
}
inline double __fma_rn(double x, double y, double z) {
    return std::fma(x, y, z);
}

#define RS_EMULATE_ARITHMETIC(prefix, T)                                                                     \
    inline T prefix##add_rn(T x, T y) {                                                                      \
        return raystack::emulate::unfused(x) + raystack::emulate::unfused(y);                                \
    }                                                                                                        \
    inline T prefix##sub_rn(T x, T y) {                                                                      \
        return raystack::emulate::unfused(x) - raystack::emulate::unfused(y);                                \
    }                                                                                                        \
    inline T prefix##mul_rn(T x, T y) {                                                                      \
        return raystack::emulate::unfused(x * y);                                                            \
    }                                                                                                        \
    inline T prefix##div_rn(T x, T y) {                                                                      \
        return x / y;                                                                                        \
    }                                                                                                        \
    inline T prefix##rcp_rn(T x) {                                                                           \
        return 1 / x;                                                                                        \
    }                                                                                                        \
    inline T prefix##sqrt_rn(T x) {                                                                          \
        return std::sqrt(x);                                                                                 \
    }
RS_EMULATE_ARITHMETIC(__f, float)
RS_EMULATE_ARITHMETIC(__d, double)
#undef RS_EMULATE_ARITHMETIC

#define RS_EMULATE_TO_INTEGER(name, Real, Integer, for_nan)                                                  \
    inline Integer name##_rn(Real x) {                                                                       \
        return raystack::emulate::saturate<Integer>(std::nearbyint(x), for_nan);                             \
    }                                                                                                        \
    inline Integer name##_rz(Real x) {                                                                       \
        return raystack::emulate::saturate<Integer>(std::trunc(x), for_nan);                                 \
    }                                                                                                        \
    inline Integer name##_ru(Real x) {                                                                       \
        return raystack::emulate::saturate<Integer>(std::ceil(x), for_nan);                                  \
    }                                                                                                        \
    inline Integer name##_rd(Real x) {                                                                       \
        return raystack::emulate::saturate<Integer>(std::floor(x), for_nan);                                 \
    }
RS_EMULATE_TO_INTEGER(__float2int, float, int, 0)
RS_EMULATE_TO_INTEGER(__float2uint, float, unsigned, 0)
RS_EMULATE_TO_INTEGER(__float2ll, float, long long, std::numeric_limits<long long>::min())
RS_EMULATE_TO_INTEGER(__float2ull, float, unsigned long long, 1ULL << 63)
RS_EMULATE_TO_INTEGER(__double2int, double, int, std::numeric_limits<int>::min())
RS_EMULATE_TO_INTEGER(__double2uint, double, unsigned, 1U << 31)
RS_EMULATE_TO_INTEGER(__double2ll, double, long long, std::numeric_limits<long long>::min())
RS_EMULATE_TO_INTEGER(__double2ull, double, unsigned long long, 1ULL << 63)
#undef RS_EMULATE_TO_INTEGER

inline float __int2float_rn(int x) {
    return static_cast<float>(x);
}
inline float __uint2float_rn(unsigned x) {
    return static_cast<float>(x);
}
inline float __double2float_rn(double x) {
    return static_cast<float>(x);
}
inline double __int2double_rn(int x) {
    return x;
}
inline double __uint2double_rn(unsigned x) {
    return x;
}

inline int __float_as_int(float x) {
    return raystack::emulate::same_bits<int>(x);
}
inline unsigned __float_as_uint(float x) {
    return raystack::emulate::same_bits<unsigned>(x);
}
inline float __int_as_float(int x) {
    return raystack::emulate::same_bits<float>(x);
}
inline float __uint_as_float(unsigned x) {
    return raystack::emulate::same_bits<float>(x);
}
inline long long __double_as_longlong(double x) {
    return raystack::emulate::same_bits<long long>(x);
}
inline double __longlong_as_double(long long x) {
    return raystack::emulate::same_bits<double>(x);
}

inline int __popc(unsigned x) {
    return __builtin_popcount(x);
}
inline int __popcll(unsigned long long x) {
    return __builtin_popcountll(x);
}
inline int __clz(int x) {
    return x == 0 ? 32 : __builtin_clz(static_cast<unsigned>(x));
}
inline int __clzll(long long x) {
    return x == 0 ? 64 : __builtin_clzll(static_cast<unsigned long long>(x));
}
inline int __ffs(int x) {
    return __builtin_ffs(x);
}
inline int __ffsll(long long x) {
    return __builtin_ffsll(x);
}

inline unsigned long long __brevll(unsigned long long x) {
    x = (x & 0x5555555555555555ULL) << 1 | (x >> 1 & 0x5555555555555555ULL);
    x = (x & 0x3333333333333333ULL) << 2 | (x >> 2 & 0x3333333333333333ULL);
    x = (x & 0x0f0f0f0f0f0f0f0fULL) << 4 | (x >> 4 & 0x0f0f0f0f0f0f0f0fULL);
    return __builtin_bswap64(x);
}
inline unsigned __brev(unsigned x) {
    return static_cast<unsigned>(__brevll(x) >> 32);
}

inline unsigned __byte_perm(unsigned x, unsigned y, unsigned selector) {
    const unsigned long long bytes = static_cast<unsigned long long>(y) << 32 | x;
    unsigned result = 0;
    for (int i = 0; i < 4; ++i)
        result |= static_cast<unsigned>(bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
    return result;
}

inline int __mulhi(int x, int y) {
    return static_cast<int>(static_cast<long long>(x) * y >> 32);
}
inline unsigned __umulhi(unsigned x, unsigned y) {
    return static_cast<unsigned>(static_cast<unsigned long long>(x) * y >> 32);
}
inline long long __mul64hi(long long x, long long y) {
    return static_cast<long long>(static_cast<__int128_t>(x) * y >> 64);
}
inline unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
    return static_cast<unsigned long long>(static_cast<__uint128_t>(x) * y >> 64);
}
inline unsigned __umul24(unsigned x, unsigned y) {
    return (x & 0xffffff) * (y & 0xffffff);
}
inline int __mul24(int x, int y) {
    const auto low_24_bits = [](int value) { return (value & 0x7fffffLL) - (value & 0x800000LL); };
    return static_cast<int>(low_24_bits(x) * low_24_bits(y));
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
