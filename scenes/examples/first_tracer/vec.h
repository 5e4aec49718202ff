// Points, directions and colours.
#pragma once

#include <cmath>

struct Vec {
    float x, y, z;

    __device__ Vec operator+(Vec v) const { return {x + v.x, y + v.y, z + v.z}; }
    __device__ Vec operator-(Vec v) const { return {x - v.x, y - v.y, z - v.z}; }
    __device__ Vec operator*(Vec v) const { return {x * v.x, y * v.y, z * v.z}; }
    __device__ Vec operator*(float s) const { return {x * s, y * s, z * s}; }

    __device__ float dot(Vec v) const { return x * v.x + y * v.y + z * v.z; }
    __device__ Vec cross(Vec v) const { return {y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x}; }
    __device__ Vec unit() const { return *this * (1 / sqrtf(dot(*this))); }
    __device__ Vec mirrored(Vec normal) const { return *this - normal * (2 * dot(normal)); }
};

struct Ray {
    Vec from;
    Vec along; ///< of length 1
};

/// Turns a direction that is given around the z axis to lie around `axis`.
__device__ inline Vec around(Vec axis, Vec local) {
    const Vec side = axis.cross(fabsf(axis.x) < 0.5f ? Vec{1, 0, 0} : Vec{0, 1, 0}).unit();
    return side * local.x + axis.cross(side) * local.y + axis * local.z;
}
