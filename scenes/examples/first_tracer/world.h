// The spheres, and the sky above them.
#pragma once

#include "materials.h"

#if FIXED
constexpr float shortest_step = 1e-3f;
#else
constexpr float shortest_step = 0;
#endif

struct Sphere {
    Vec centre;
    float radius;
    const Material* material;

    /// Infinite for a miss.
    __device__ float distance(const Ray& ray) const {
        const Vec to_centre = centre - ray.from;
        const float middle = to_centre.dot(ray.along);
        const float square = middle * middle - to_centre.dot(to_centre) + radius * radius;
        if (square < 0) return INFINITY;
        const float front = middle - sqrtf(square), back = middle + sqrtf(square);
        return front > shortest_step ? front : (back > shortest_step ? back : INFINITY);
    }

    __device__ Contact contact(const Ray& ray, float t) const {
        const Vec point = ray.from + ray.along * t;
        const Vec outward = (point - centre).unit();
        const bool entering = outward.dot(ray.along) < 0;
        return {point, entering ? outward : outward * -1, entering};
    }
};

struct World {
    Sphere spheres[7];

    /// The distance to the nearest sphere. For a miss it is infinite, and `nearest` is left alone.
    __device__ float look(const Ray& ray, const Sphere*& nearest) const {
        float least = INFINITY;
        for (const Sphere& sphere : spheres) {
            const float t = sphere.distance(ray);
            if (t >= least) continue;
            least = t;
            nearest = &sphere;
        }
        return least;
    }
};

/// A warm horizon, a blue zenith, and a wide glow for a sun.
__device__ inline Vec sky(Vec along) {
    const float up = sqrtf(fabsf(along.y));
    const float glow = expf(12 * (along.dot({-0.6f, 0.64f, 0.48f}) - 1));
    return Vec{0.95f, 0.8f, 0.65f} * (1 - up) + Vec{0.2f, 0.35f, 0.7f} * up + Vec{5, 4.3f, 3.2f} * glow;
}

__device__ inline World make_world() {
    return {{{{0, -100, 0}, 100, new Paint({0.75f, 0.72f, 0.66f}, {0.3f, 0.36f, 0.4f})},
             {{-1.9f, 0.88f, -0.4f}, 0.9f, new Paint({0.8f, 0.2f, 0.12f})},
             {{0, 0.8f, 0.4f}, 0.8f, new Glass(1.5f)},
             {{1.9f, 0.98f, -0.6f}, 1, new Metal({0.95f, 0.72f, 0.35f}, 0.26f)},
             {{-1.2f, 0.28f, 1.5f}, 0.3f, new Metal({0.9f, 0.9f, 0.92f}, 0)},
             {{1.2f, 0.33f, 1.4f}, 0.35f, new Paint({0.08f, 0.45f, 0.5f})},
             {{-0.5f, 0.45f, -3}, 0.5f, new Paint({0.3f, 0.55f, 0.15f})}}};
}
