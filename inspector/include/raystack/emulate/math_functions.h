// The maths functions that CUDA has and the C library lacks.
//
// They are templates so that a program's own versions win over them: headers such as helper_math.h define
// min, max and rsqrtf wherever __CUDACC__ is not defined.
#pragma once

#include <cmath>
#include <math.h> // puts the float overloads in the global namespace
#include <stdlib.h>

#define RS_EMULATE_INTEGER_EXTREMES(A, B, Result)                                                            \
    template <class = void>                                                                                  \
    Result min(A a, B b) {                                                                                   \
        return static_cast<Result>(b) < static_cast<Result>(a) ? static_cast<Result>(b)                      \
                                                               : static_cast<Result>(a);                     \
    }                                                                                                        \
    template <class = void>                                                                                  \
    Result max(A a, B b) {                                                                                   \
        return static_cast<Result>(a) < static_cast<Result>(b) ? static_cast<Result>(b)                      \
                                                               : static_cast<Result>(a);                     \
    }

#define RS_EMULATE_SIGNED_AND_UNSIGNED(S, U)                                                                 \
    RS_EMULATE_INTEGER_EXTREMES(S, S, S)                                                                     \
    RS_EMULATE_INTEGER_EXTREMES(U, U, U)                                                                     \
    RS_EMULATE_INTEGER_EXTREMES(S, U, U)                                                                     \
    RS_EMULATE_INTEGER_EXTREMES(U, S, U)

// As on a GPU, a NaN loses to a number, and -0 is less than +0.
#define RS_EMULATE_REAL_EXTREMES(A, B, Result)                                                               \
    template <class = void>                                                                                  \
    Result min(A a, B b) {                                                                                   \
        return std::isnan(a) || b < a || (a == b && std::signbit(b)) ? b : a;                                \
    }                                                                                                        \
    template <class = void>                                                                                  \
    Result max(A a, B b) {                                                                                   \
        return std::isnan(a) || b > a || (a == b && std::signbit(a)) ? b : a;                                \
    }

RS_EMULATE_SIGNED_AND_UNSIGNED(int, unsigned)
RS_EMULATE_SIGNED_AND_UNSIGNED(long, unsigned long)
RS_EMULATE_SIGNED_AND_UNSIGNED(long long, unsigned long long)
RS_EMULATE_REAL_EXTREMES(float, float, float)
RS_EMULATE_REAL_EXTREMES(double, double, double)
RS_EMULATE_REAL_EXTREMES(float, double, double)
RS_EMULATE_REAL_EXTREMES(double, float, double)

#undef RS_EMULATE_INTEGER_EXTREMES
#undef RS_EMULATE_SIGNED_AND_UNSIGNED
#undef RS_EMULATE_REAL_EXTREMES

template <class = void>
unsigned umin(unsigned a, unsigned b) {
    return min(a, b);
}
template <class = void>
unsigned umax(unsigned a, unsigned b) {
    return max(a, b);
}

template <class = void>
double rsqrt(double x) {
    return 1 / std::sqrt(x);
}
template <class = void>
float rsqrtf(float x) {
    return static_cast<float>(1 / std::sqrt(double{x}));
}
template <class = void>
float rsqrt(float x) {
    return rsqrtf(x);
}
template <class = void>
double rcbrt(double x) {
    return 1 / std::cbrt(x);
}
template <class = void>
float rcbrtf(float x) {
    return static_cast<float>(rcbrt(x));
}
template <class = void>
float fdividef(float x, float y) {
    return x / y;
}

template <class = void>
double norm3d(double x, double y, double z) {
    return std::hypot(std::hypot(x, y), z);
}
template <class = void>
double rnorm3d(double x, double y, double z) {
    return 1 / norm3d(x, y, z);
}
template <class = void>
float norm3df(float x, float y, float z) {
    return static_cast<float>(norm3d(x, y, z));
}
template <class = void>
float rnorm3df(float x, float y, float z) {
    return static_cast<float>(rnorm3d(x, y, z));
}
template <class = void>
double normcdf(double x) {
    return std::erfc(-x * M_SQRT1_2) / 2;
}
template <class = void>
float normcdff(float x) {
    return static_cast<float>(normcdf(x));
}

template <class = void>
void sincos(float x, float* sine, float* cosine) {
    sincosf(x, sine, cosine);
}

// These two reduce the argument before multiplying by pi, so that their zeros are exact.
template <class = void>
double sinpi(double x) {
    const double turn = std::remainder(x, 2.0);
    const double angle = std::fabs(turn) > 0.5 ? std::copysign(1.0, turn) - turn : turn;
    return angle == 0 ? std::copysign(0.0, x) : std::sin(M_PI * angle);
}
template <class = void>
double cospi(double x) {
    return std::sin(M_PI * (0.5 - std::fabs(std::remainder(x, 2.0))));
}
template <class = void>
float sinpif(float x) {
    return static_cast<float>(sinpi(double{x}));
}
template <class = void>
float cospif(float x) {
    return static_cast<float>(cospi(double{x}));
}
template <class = void>
float sinpi(float x) {
    return sinpif(x);
}
template <class = void>
float cospi(float x) {
    return cospif(x);
}
template <class = void>
void sincospi(double x, double* sine, double* cosine) {
    *sine = sinpi(x);
    *cosine = cospi(x);
}
template <class = void>
void sincospif(float x, float* sine, float* cosine) {
    *sine = sinpif(x);
    *cosine = cospif(x);
}
