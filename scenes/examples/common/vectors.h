// Arithmetic on float3. Every multiply-add is spelled out, so that no compiler has the choice of fusing it.
#pragma once

#include <cuda_runtime.h>

__device__ inline float3 operator-(float3 a, float3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

__device__ inline float3 operator/(float3 v, float by) {
    return {v.x / by, v.y / by, v.z / by};
}

/// a + scale * b
__device__ inline float3 add_scaled(float3 a, float scale, float3 b) {
    return {fmaf(scale, b.x, a.x), fmaf(scale, b.y, a.y), fmaf(scale, b.z, a.z)};
}

__device__ inline float3 scaled(float scale, float3 v) {
    return add_scaled({0, 0, 0}, scale, v);
}

__device__ inline float dot(float3 a, float3 b) {
    return fmaf(a.x, b.x, fmaf(a.y, b.y, a.z * b.z));
}

__device__ inline float3 normalize(float3 v) {
    return v / sqrtf(dot(v, v));
}

/// To the range 0 to 1. NaN becomes 0.
__device__ inline float clamp01(float value) {
    return fminf(fmaxf(value, 0.0f), 1.0f);
}
