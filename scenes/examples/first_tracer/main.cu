// A first path tracer, whose picture is dark and grainy, with black specks on the gold ball.
//
//     raystack probe main.cu --save-image spheres.png --first-finding -- 480 270 1   width, height, samples
//     samples
//
// A bounce can hit the surface that it leaves (world.h), and rough metal now and then takes the root of a
// negative number (materials.h). -DFIXED mends both. Only the five marked lines were edited to probe it.
#include "world.h"

#include <raystack/probe.h> // edited

#include <cstdio>
#include <cstdlib>
#include <vector>

__device__ Vec follow(Ray ray, const World& world, curandState& random) {
    Vec tint = {1, 1, 1};
    for (int bounces = 0; bounces < 12; ++bounces) {
        const Sphere* sphere = nullptr;
        const float t = world.look(ray, sphere);
        RS_RAY(ray.from, ray.along, t); // edited; finding: nan, self_intersection
        if (sphere == nullptr) return tint * sky(ray.along);
        const Contact contact = sphere->contact(ray, t);
        const Bounce bounce = sphere->material->bounce(ray.along, contact, random);
        tint = tint * bounce.tint;
        ray = {contact.point, bounce.along};
    }
    return {0, 0, 0};
}

/// Virtual functions work only on objects that were made on the device.
__global__ void build(World* world) {
    *world = make_world();
}

/// The film holds the bottom row first.
__global__ void render(Vec* film, int width, int height, int samples, const World* world) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    RS_PIXEL(x, height - 1 - y); // edited
    curandState random;
    curand_init(y * width + x, 0, 0, &random);
    Vec sum = {0, 0, 0};
    for (int sample = 0; sample < samples; ++sample) {
        const float across = (x + curand_uniform(&random) - width / 2.0f) / height;
        const float up = (y + curand_uniform(&random) - height / 2.0f) / height;
        sum = sum + follow({{0, 1.7f, 7}, Vec{across, up - 0.24f, -1.8f}.unit()}, *world, random);
    }
    film[y * width + x] = sum * (1.0f / samples);
}

int to_byte(float value) {
    return value > 0 ? int(255 * std::pow(std::fmin(value, 1.0f), 1 / 2.2f)) : 0;
}

int main(int argc, char** argv) {
    const auto argument = [&](int i, int usual) { return i < argc ? std::atoi(argv[i]) : usual; };
    const int width = argument(1, 480), height = argument(2, 270), samples = argument(3, 32);
    if (width < 1 || height < 1 || samples < 1) {
        std::fprintf(stderr, "usage: %s [WIDTH [HEIGHT [SAMPLES]]] > picture.ppm\n", argv[0]);
        return 2;
    }

    std::vector<Vec> pixels(size_t(width) * height);
    World* world = nullptr;
    Vec* film = nullptr;
    cudaMalloc(&world, sizeof(World));
    cudaMalloc(&film, pixels.size() * sizeof(Vec));
    const dim3 grid((width + 7) / 8, (height + 7) / 8), block(8, 8);
    RS_LAUNCH(build, 1, 1, world);                                       // edited
    RS_LAUNCH(render, grid, block, film, width, height, samples, world); // edited
    cudaMemcpy(pixels.data(), film, pixels.size() * sizeof(Vec), cudaMemcpyDeviceToHost);
    if (const cudaError_t error = cudaGetLastError(); error != cudaSuccess) {
        std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
        return 1;
    }

    std::printf("P3\n%d %d\n255\n", width, height);
    for (int y = height - 1; y >= 0; --y) {
        for (int x = 0; x < width; ++x) {
            const Vec colour = pixels[size_t(y) * width + x];
            std::printf("%d %d %d\n", to_byte(colour.x), to_byte(colour.y), to_byte(colour.z));
        }
    }
    cudaDeviceReset(); // frees the materials too
}
