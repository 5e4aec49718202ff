// What a surface does to a ray.
#pragma once

#include "vec.h"

#include <curand_kernel.h>

struct Bounce {
    Vec along;
    Vec tint;
};

struct Contact {
    Vec point;
    Vec normal; ///< on the side that the ray came from
    bool entering;
};

class Material {
public:
    __device__ virtual Bounce bounce(Vec incoming, const Contact& contact, curandState& random) const = 0;
};

/// Matte, in squares of two colours.
class Paint : public Material {
public:
    __device__ Paint(Vec even, Vec odd) : even_(even), odd_(odd) {}
    __device__ explicit Paint(Vec colour) : Paint(colour, colour) {}

    __device__ Bounce bounce(Vec, const Contact& contact, curandState& random) const override {
        const float area = curand_uniform(&random);
        const float angle = 6.2831853f * curand_uniform(&random);
        const Vec local = {sqrtf(area) * cosf(angle), sqrtf(area) * sinf(angle), sqrtf(1 - area)};
        const int square = int(floorf(contact.point.x)) + int(floorf(contact.point.z));
        return {around(contact.normal, local), square % 2 == 0 ? even_ : odd_};
    }

private:
    Vec even_, odd_;
};

/// A mirror that tilts each reflection by a normally distributed amount.
class Metal : public Material {
public:
    __device__ Metal(Vec colour, float roughness) : colour_(colour), roughness_(roughness) {}

    __device__ Bounce bounce(Vec incoming, const Contact& contact, curandState& random) const override {
        const float2 noise = curand_normal2(&random);
        const float x = roughness_ * noise.x, y = roughness_ * noise.y;
#if FIXED
        const float z = sqrtf(fmaxf(1 - x * x - y * y, 0.0f));
#else
        const float z = sqrtf(1 - x * x - y * y);
#endif
        const Vec along = around(incoming.mirrored(contact.normal), {x, y, z}).unit();
        return {along.dot(contact.normal) < 0 ? along.mirrored(contact.normal) : along, colour_};
    }

private:
    Vec colour_;
    float roughness_;
};

class Glass : public Material {
public:
    __device__ explicit Glass(float index) : index_(index) {}

    __device__ Bounce bounce(Vec incoming, const Contact& contact, curandState& random) const override {
        const float eta = contact.entering ? 1 / index_ : index_;
        const float cos_in = -incoming.dot(contact.normal);
        const float cos_out = sqrtf(fmaxf(1 - eta * eta * (1 - cos_in * cos_in), 0.0f));
        // Fresnel's equations. Where no light can get out, both give 1.
        const float s = (eta * cos_in - cos_out) / (eta * cos_in + cos_out);
        const float p = (cos_in - eta * cos_out) / (cos_in + eta * cos_out);
        const bool passes = curand_uniform(&random) > (s * s + p * p) / 2;
        const Vec bent = incoming * eta + contact.normal * (eta * cos_in - cos_out);
        return {passes ? bent.unit() : incoming.mirrored(contact.normal), {1, 1, 1}};
    }

private:
    float index_;
};
