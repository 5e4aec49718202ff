// Spheres of two materials under a sky, and the state of a path among them.
#pragma once

#pragma nv_diag_suppress 20012 // glm marks its defaulted constructors as __device__

#include <cuda.h> // glm looks for CUDA_VERSION
#include <glm/glm.hpp>

enum class Material { Matte, Mirror, Sky };

struct Sphere {
    glm::vec3 centre;
    float radius;
    glm::vec3 colour;
    Material material;
};

struct Path {
    glm::vec3 origin, direction;
    glm::vec3 throughput;
    glm::vec3 light; ///< what it brings to its pixel, once it has ended
    int x, y, sample;
    unsigned random;
    bool ended;
};

struct Hit {
    glm::vec3 point;
    glm::vec3 normal; ///< towards the ray's origin
    glm::vec3 colour;
    Material material;
};

constexpr float nearest_hit = 1e-3f;

/// The distance to the nearest sphere; infinite for the sky.
__device__ inline float intersect(const Path& path, const Sphere* spheres, int count, Hit& hit) {
    float nearest = INFINITY;
    hit = {path.origin, -path.direction, glm::vec3(1), Material::Sky};
    for (int i = 0; i < count; ++i) {
        const Sphere& sphere = spheres[i];
        const glm::vec3 to_centre = sphere.centre - path.origin;
        const float middle = glm::dot(to_centre, path.direction);
        const glm::vec3 aside = to_centre - middle * path.direction;
        const float square = sphere.radius * sphere.radius - glm::dot(aside, aside);
        if (square <= 0) continue;
        const float front = middle - sqrtf(square), t = front > nearest_hit ? front : middle + sqrtf(square);
        if (t <= nearest_hit || t >= nearest) continue;
        nearest = t;
        const glm::vec3 point = path.origin + t * path.direction;
        const glm::vec3 outward = glm::normalize(point - sphere.centre);
        hit = {point, glm::dot(outward, path.direction) < 0 ? outward : -outward, sphere.colour,
               sphere.material};
    }
    return nearest;
}

__device__ inline glm::vec3 sky(glm::vec3 direction) {
    return glm::mix(glm::vec3(1.0f, 0.95f, 0.9f), glm::vec3(0.3f, 0.5f, 1.0f), fmaxf(direction.y, 0.0f));
}

/// From 0 up to 1: a counter, scrambled by MurmurHash3's finaliser.
__device__ inline float next_random(unsigned& state) {
    unsigned bits = state += 0x9e3779b9;
    bits = (bits ^ bits >> 16) * 0x85ebca6b;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35;
    return float((bits ^ bits >> 16) >> 8) * 0x1p-24f;
}

/// Cosine-weighted: towards a point on a ball that all but touches the surface.
__device__ inline glm::vec3 scatter(glm::vec3 normal, unsigned& state) {
    const float z = 1 - 2 * next_random(state);
    const float angle = 6.2831853f * next_random(state), radius = sqrtf(1 - z * z);
    return glm::normalize(normal + 0.999f * glm::vec3(radius * cosf(angle), radius * sinf(angle), z));
}
