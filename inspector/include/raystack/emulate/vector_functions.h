// make_float3 and its kin.
#pragma once

#include "vector_types.h"

#define RS_EMULATE_DEFINE(name, T)                                                                           \
    inline name##1 make_##name##1(T x) {                                                                     \
        return {x};                                                                                          \
    }                                                                                                        \
    inline name##2 make_##name##2(T x, T y) {                                                                \
        return {x, y};                                                                                       \
    }                                                                                                        \
    inline name##3 make_##name##3(T x, T y, T z) {                                                           \
        return {x, y, z};                                                                                    \
    }                                                                                                        \
    inline name##4 make_##name##4(T x, T y, T z, T w) {                                                      \
        return {x, y, z, w};                                                                                 \
    }

RS_EMULATE_VECTORS(RS_EMULATE_DEFINE)
#undef RS_EMULATE_DEFINE
