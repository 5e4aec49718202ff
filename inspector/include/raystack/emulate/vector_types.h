// CUDA's vector types, with its sizes and alignments.
#pragma once

#include "host_defines.h"

/// Calls X(name, component type) for each family of vectors.
#define RS_EMULATE_VECTORS(X)                                                                                \
    X(char, signed char)                                                                                     \
    X(uchar, unsigned char)                                                                                  \
    X(short, short)                                                                                          \
    X(ushort, unsigned short)                                                                                \
    X(int, int)                                                                                              \
    X(uint, unsigned)                                                                                        \
    X(long, long)                                                                                            \
    X(ulong, unsigned long)                                                                                  \
    X(longlong, long long) X(ulonglong, unsigned long long) X(float, float) X(double, double)

#define RS_EMULATE_DEFINE(name, T)                                                                           \
    struct name##1 {                                                                                         \
        T x;                                                                                                 \
    };                                                                                                       \
    struct alignas(2 * sizeof(T)) name##2 {                                                                  \
        T x, y;                                                                                              \
    };                                                                                                       \
    struct name##3 {                                                                                         \
        T x, y, z;                                                                                           \
    };                                                                                                       \
    struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 {                                             \
        T x, y, z, w;                                                                                        \
    };

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's
RS_EMULATE_VECTORS(RS_EMULATE_DEFINE)
#undef RS_EMULATE_DEFINE

struct dim3 {
    unsigned x, y, z;

    constexpr dim3(unsigned along_x = 1, unsigned along_y = 1, unsigned along_z = 1)
        : x(along_x), y(along_y), z(along_z) {}
    constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
