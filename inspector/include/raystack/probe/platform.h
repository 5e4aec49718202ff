// What differs between nvcc, NVRTC and the host compilers. NVRTC has no standard headers.
#pragma once

#ifndef __CUDACC_RTC__
#include <string.h> // NOLINT(modernize-deprecated-headers): device code knows only the global memcpy
#endif

#if defined(__CUDACC__)
#if defined(__CUDACC_DEBUG__) && defined(RAYSTACK_KERNEL) // inlining a whole tracer under -G takes a minute
#define RS_DEVICE __host__ __device__ inline
#else
#define RS_DEVICE __host__ __device__ __forceinline__
#endif
#define RS_OUT_OF_LINE __host__ __device__ __noinline__ inline
#define RS_PURE RS_OUT_OF_LINE
#ifdef RAYSTACK_THREAD // OptiX allows its own calls only in functions that are inlined
#define RS_COLD RS_DEVICE
#elif defined(__CUDACC_RDC__) && defined(__local_maxnreg__) // a kernel's launch bounds cannot reach these
#define RS_COLD __local_maxnreg__(32) RS_OUT_OF_LINE
#else
#define RS_COLD RS_OUT_OF_LINE
#endif
#elif defined(_MSC_VER)
#define RS_DEVICE inline
#define RS_OUT_OF_LINE __declspec(noinline) inline
#define RS_PURE RS_OUT_OF_LINE
#define RS_COLD RS_OUT_OF_LINE
#else
#ifdef RAYSTACK_DORMANT // the linker must not take these for the copies that have the probe
#define RS_DEVICE __attribute__((always_inline, abi_tag("dormant"))) inline
#define RS_COLD __attribute__((noinline, cold, abi_tag("dormant"))) inline
#else
/// Marks a function that runs on both devices.
#define RS_DEVICE inline
/// The same, for one that a dormant probe never reaches.
#define RS_COLD [[gnu::noinline, gnu::cold]] inline
#endif
/// The same, for one that should stay a call.
#define RS_OUT_OF_LINE [[gnu::noinline, gnu::flatten]] inline
/// The same, for one that writes no memory, so that the probe's state need not be read again after it.
#define RS_PURE [[gnu::pure]] RS_OUT_OF_LINE
#endif

#if defined(__CUDA_ARCH__) && !defined(RAYSTACK_THREAD)
/// Opens each cold function. ptxas gives a plain call fresh registers on top of its caller's, which would
/// triple a kernel's count even while the probe is dormant. A function whose address is taken saves and
/// reuses them instead.
#define RS_SHARE_REGISTERS(...) asm volatile("" ::"l"(&__VA_ARGS__))
#define RS_ROLLED _Pragma("unroll 1")
#else
#define RS_SHARE_REGISTERS(...) static_cast<void>(0)
#define RS_ROLLED
#endif

#if defined(_MSC_VER) && !defined(__CUDA_ARCH__)
#define RS_UNLIKELY(condition) static_cast<bool>(condition)
#else
#define RS_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)
#endif

#if defined(_WIN32) || defined(__CUDACC_RTC__)
#define RS_ONE_PER_PROCESS
#else
/// Keeps an inline variable or function from being copied into each shared library.
#define RS_ONE_PER_PROCESS __attribute__((visibility("default")))
#endif

namespace raystack {

using U8 = unsigned char;
using U16 = unsigned short;
using U32 = unsigned int;
using U64 = unsigned long long;
using I64 = long long;

RS_DEVICE U32 bits_of(float value) {
#ifdef __CUDA_ARCH__
    return __float_as_uint(value);
#else
    U32 bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
#endif
}

RS_DEVICE U64 bits_of(double value) {
#ifdef __CUDA_ARCH__
    return static_cast<U64>(__double_as_longlong(value));
#else
    U64 bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
#endif
}

RS_DEVICE float float_from_bits(U32 bits) {
#ifdef __CUDA_ARCH__
    return __uint_as_float(bits);
#else
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
#endif
}

// These two look at the bits, so that they still work under fast-math.
RS_DEVICE bool is_nan(float value) {
    return (bits_of(value) & 0x7fffffffU) > 0x7f800000U;
}
RS_DEVICE bool is_finite(float value) {
    return (bits_of(value) & 0x7fffffffU) < 0x7f800000U;
}

/// The value, with every NaN given the same bits: the devices disagree on a NaN's sign and payload.
RS_DEVICE float canonical(float value) {
    return is_nan(value) ? float_from_bits(0x7fc00000U) : value;
}

/// A place in the source. As a default argument, `SourceLine::here()` is the caller's.
struct SourceLine {
    const char* file;
    int line;

    RS_DEVICE static SourceLine here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
        return {file, line};
    }
};

} // namespace raystack
