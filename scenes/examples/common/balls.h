// Three silvered balls on a polished, chequered floor, under a sky.
#pragma once

#include "vectors.h"

#include <raystack/probe.h>

struct Ray {
    float3 o, d;
};
RS_FIELDS(Ray, o, d);

struct Hit {
    float3 point;
    float3 normal;
    float3 colour;
    float reflectance;
    float thickness; ///< of the ball, along the ray; 0 for the floor
};
RS_FIELDS(Hit, point, normal, colour, reflectance, thickness);

struct Ball {
    float3 centre;
    float radius;
    float3 colour;
    float reflectance;
};

static __constant__ Ball balls[] = {{{-1.1f, 1.0f, 0.0f}, 1.0f, {0.9f, 0.2f, 0.1f}, 0.75f},
                                    {{1.0f, 0.9f, -0.4f}, 0.9f, {0.1f, 0.3f, 0.9f}, 0.5f},
                                    {{0.3f, 0.4f, 1.2f}, 0.4f, {0.9f, 0.7f, 0.1f}, 0.25f}};

constexpr float floor_reflectance = 0.2f;
constexpr float floor_reach = 6; ///< from the origin, along x and z
constexpr float nearest_hit = 1e-3f;

/// The distance to the nearest surface. For a miss it is infinite, and `hit` is left alone.
__device__ inline float intersect(const Ray& ray, Hit& hit) {
    float nearest = INFINITY;
    if (const float t = -ray.o.y / ray.d.y; ray.d.y < 0 && t > nearest_hit) {
        const float3 point = add_scaled(ray.o, t, ray.d);
        if (fabsf(point.x) < floor_reach && fabsf(point.z) < floor_reach) {
            const float grey = (int(floorf(point.x)) + int(floorf(point.z))) % 2 == 0 ? 0.7f : 0.15f;
            nearest = t;
            hit = {point, {0, 1, 0}, {grey, grey, grey}, floor_reflectance, 0};
        }
    }
    for (const Ball& ball : balls) {
        const float3 to_centre = ball.centre - ray.o;
        const float middle = dot(to_centre, ray.d);
        const float3 aside = add_scaled(to_centre, -middle, ray.d);
        const float square = fmaf(ball.radius, ball.radius, -dot(aside, aside));
        if (!(square > 0)) continue;
        const float half_chord = sqrtf(square), t = middle - half_chord;
        if (t <= nearest_hit || t >= nearest) continue;
        const float3 point = add_scaled(ray.o, t, ray.d);
        nearest = t;
        hit = {point, (point - ball.centre) / ball.radius, ball.colour, ball.reflectance, 2 * half_chord};
    }
    return nearest;
}

__device__ inline Ray reflected(const Ray& ray, const Hit& hit) {
    return {add_scaled(hit.point, nearest_hit, hit.normal),
            add_scaled(ray.d, -2 * dot(ray.d, hit.normal), hit.normal)};
}

/// What the surface shows besides its reflection.
__device__ inline float3 matte(const Hit& hit) {
    const float sun = clamp01(dot(hit.normal, {0.36f, 0.8f, 0.48f}));
    return scaled((1 - hit.reflectance) * fmaf(0.8f, sun, 0.2f), hit.colour);
}

__device__ inline float3 sky(float3 direction) {
    return add_scaled({0.8f, 0.85f, 0.9f}, clamp01(direction.y), {-0.6f, -0.45f, 0});
}

/// For the editor's 3D view to draw the rays against.
inline void publish_scene() {
    Ball copies[sizeof(balls) / sizeof(Ball)];
    if (cudaMemcpyFromSymbol(copies, balls, sizeof(copies)) != cudaSuccess) return;
    for (const Ball& ball : copies) raystack::publish_sphere(ball.centre, ball.radius);
    constexpr float r = floor_reach;
    const float3 corners[] = {{-r, 0, -r}, {-r, 0, r}, {r, 0, r}, {-r, 0, -r}, {r, 0, r}, {r, 0, -r}};
    raystack::publish_triangles(corners, 2);
}
