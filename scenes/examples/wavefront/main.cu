// A wavefront path tracer whose picture fell apart when sorting by material was added. It needs a GPU and
// glm.
//
//     raystack probe main.cu --first-finding --save-image wavefront.png
//
// The hits are sorted and their paths are not, so a path is shaded with another's hit. -DFIXED sorts them
// together. Sorting and compaction move a path from thread to thread, and the capture follows its pixel.
#include "scene.h"

#include <raystack/probe.h>

#include <thrust/device_vector.h>
#include <thrust/for_each.h>
#include <thrust/remove.h>
#include <thrust/sort.h>

#include <vector>

constexpr int width = 240, height = 160, samples = 8, max_depth = 6;
constexpr int block = 128;

/// Tells the probe whose work this thread is doing.
__device__ void work_on(const Path& path) {
    RS_PIXEL(path.x, path.y);
    RS_SAMPLE(path.sample);
}

__global__ void generate(Path* paths, int count, int sample) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    const int x = i % width, y = i / width;
    unsigned random = sample * count + i;
    const float across = (x + next_random(random) - width / 2) / height;
    const float up = (height / 2 - y - next_random(random)) / height;
    const glm::vec3 direction = glm::normalize(glm::vec3(across, up, -1.5f));
    paths[i] = {{0, 1, 6}, direction, glm::vec3(1), glm::vec3(0), x, y, sample, random, false};
}

__global__ void extend(const Path* paths, Hit* hits, int count, const Sphere* spheres, int sphere_count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    work_on(paths[i]);
    const float t = intersect(paths[i], spheres, sphere_count, hits[i]);
    RS_RAY(paths[i].origin, paths[i].direction, t);
}

__global__ void shade(Path* paths, const Hit* hits, int count) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count) return;
    Path& path = paths[i];
    const Hit& hit = hits[i];
    work_on(path);
    RS_WATCH(hit.point);
    RS_CHECK(glm::dot(hit.normal, path.direction) < 1e-4f); // finding: check_failed
    if (hit.material == Material::Sky) {
        path.light = path.throughput * sky(path.direction);
        path.ended = true;
        return;
    }
    path.throughput *= hit.colour;
    path.origin = hit.point + nearest_hit * hit.normal;
    path.direction = hit.material == Material::Mirror ? glm::reflect(path.direction, hit.normal)
                                                      : scatter(hit.normal, path.random);
}

struct ByMaterial {
    __device__ bool operator()(const Hit& a, const Hit& b) const { return a.material < b.material; }
};

struct HasEnded {
    __device__ bool operator()(const Path& path) const { return path.ended; }
};

struct Deposit {
    glm::vec3* film;

    __device__ void operator()(const Path& path) const {
        if (!path.ended) return;
        work_on(path);
        RS_CONTRIBUTE(path.light);
        film[path.y * width + path.x] += path.light;
    }
};

template <class T>
T* raw(thrust::device_vector<T>& vector) {
    return thrust::raw_pointer_cast(vector.data());
}

int blocks_for(int count) {
    return (count + block - 1) / block;
}

int main() {
    const std::vector<Sphere> scene = {{{0, -50, 0}, 50, {0.6f, 0.6f, 0.55f}, Material::Matte},
                                       {{-1.7f, 0.77f, 0}, 0.8f, {0.8f, 0.25f, 0.15f}, Material::Matte},
                                       {{0, 1, -0.6f}, 1, {0.9f, 0.9f, 0.9f}, Material::Mirror},
                                       {{1.6f, 0.57f, 0.5f}, 0.6f, {0.15f, 0.35f, 0.8f}, Material::Matte}};
    for (const Sphere& sphere : scene) raystack::publish_sphere(sphere.centre, sphere.radius);

    thrust::device_vector<Sphere> spheres(scene.begin(), scene.end());
    thrust::device_vector<Path> paths(width * height);
    thrust::device_vector<Hit> hits(width * height);
    thrust::device_vector<glm::vec3> film(width * height, glm::vec3(0));
    for (int sample = 0; sample < samples; ++sample) {
        int count = width * height;
        RS_LAUNCH(generate, blocks_for(count), block, raw(paths), count, sample);
        for (int depth = 0; depth < max_depth && count > 0; ++depth) {
            RS_LAUNCH(extend, blocks_for(count), block, raw(paths), raw(hits), count, raw(spheres),
                      int(scene.size()));
#if FIXED
            thrust::stable_sort_by_key(hits.begin(), hits.begin() + count, paths.begin(), ByMaterial());
#else
            thrust::stable_sort(hits.begin(), hits.begin() + count, ByMaterial());
#endif
            RS_LAUNCH(shade, blocks_for(count), block, raw(paths), raw(hits), count);

            raystack::arm("deposit", 2 * width * height); // Thrust rounds its launch up to whole blocks
            thrust::for_each(paths.begin(), paths.begin() + count, Deposit{raw(film)});
            raystack::collect();
            count = int(thrust::remove_if(paths.begin(), paths.begin() + count, HasEnded()) - paths.begin());
        }
    }
    raystack::publish_image("film", raw(film), width, height, raystack::ImageLayout().scale(1.0f / samples));
    return cudaDeviceSynchronize() == cudaSuccess ? 0 : 1;
}
