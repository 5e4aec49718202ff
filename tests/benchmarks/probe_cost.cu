// What the probe costs in a user's program: a sphere path tracer, as it might be instrumented. Its arguments
// are the number of launches, and where the scene lies: "constant" or "global" memory. It prints the kernel's
// median time, and a hash of the picture.
#include <raystack/probe.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

constexpr int side = 1024, samples = 16, depth = 8, sphere_count = 17;

#ifdef WITH_TRACKED
using Image = raystack::Tracked<float3>;
using Spheres = raystack::Tracked<const float4>;
#define MAKE(Type, pointer, count) Type(pointer, count, #pointer)
#else
using Image = float3*;
using Spheres = const float4*;
#define MAKE(Type, pointer, count) pointer
#endif

__constant__ float4 constant_spheres[sphere_count];

__device__ float3 operator+(float3 a, float3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
__device__ float3 operator*(float3 a, float s) {
    return {a.x * s, a.y * s, a.z * s};
}
__device__ float dot(float3 a, float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
__device__ float3 unit(float3 v) {
    return v * rsqrtf(dot(v, v));
}

__device__ float random_number(unsigned& state) {
    state = state * 747796405U + 2891336453U;
    const unsigned word = (state >> ((state >> 28) + 4) ^ state) * 277803737U;
    return static_cast<float>((word >> 22 ^ word) >> 8) * 0x1p-24F;
}

template <bool Constant>
__device__ float3 trace(Spheres spheres, float3 origin, float3 direction, unsigned& state, bool loud) {
    float throughput = 1;
    for (int bounce = 0; bounce < depth; ++bounce) {
        float t = INFINITY;
        float4 hit{};
        for (int i = 0; i < sphere_count; ++i) {
            const float4 sphere = Constant ? constant_spheres[i] : static_cast<float4>(spheres[i]);
            const float3 to = origin + float3{-sphere.x, -sphere.y, -sphere.z};
            const float b = dot(to, direction), square = b * b - dot(to, to) + sphere.w * sphere.w;
            const float near = square > 0 ? -b - sqrtf(square) : -1;
            if (near > 1e-3F && near < t) t = near, hit = sphere;
        }
        RS_RAY(origin, direction, t);
        if (t == INFINITY) return float3{0.6F, 0.7F + 0.2F * direction.y, 1} * throughput;

        origin = origin + direction * t;
        const float3 normal = unit(origin + float3{-hit.x, -hit.y, -hit.z});
        const float z = 2 * random_number(state) - 1, angle = 6.2831853F * random_number(state);
        const float ring = sqrtf(1 - z * z);
        direction = unit(normal * 1.001F + float3{ring * cosf(angle), ring * sinf(angle), z});
        throughput *= 0.7F;
        RS_WATCH(t);
        RS_WATCH(origin);
        RS_WATCH(normal);
        RS_WATCH(direction);
        RS_WATCH(throughput);
#ifdef WITH_PRINTF
        if (loud) {
            printf("#%g (%g %g %g) (%g %g %g) (%g %g %g) %g\n", t, origin.x, origin.y, origin.z, normal.x,
                   normal.y, normal.z, direction.x, direction.y, direction.z, throughput);
        }
#endif
    }
    static_cast<void>(loud);
    return {0, 0, 0};
}

template <bool Constant>
__global__ void render(Spheres spheres, Image image, int loud_pixel) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    RS_PIXEL(x, y);
    unsigned state = (y * side + x) * 9781U;
    float3 sum{};
    for (int sample = 0; sample < samples; ++sample) {
        RS_SAMPLE(sample);
        const float u = (x + random_number(state)) / side - 0.5F;
        const float v = 0.2F - (y + random_number(state)) / side;
        const float3 light =
            trace<Constant>(spheres, {0, 2.5F, 7}, unit({u, v, -1}), state, y * side + x == loud_pixel);
        RS_CONTRIBUTE(light);
        sum = sum + light;
    }
    image[y * side + x] = sum * (1.0F / samples);
}

int main(int argc, char** argv) {
    std::vector<float4> scene = {{0, -100, 0, 100}};
    for (int i = 0; i < sphere_count - 1; ++i)
        scene.push_back({1.2F * (i & 3) - 1.8F, 0.5F, 1.2F * (i >> 2) - 1.8F, 0.5F});
    float4* spheres = nullptr;
    float3* image = nullptr;
    cudaMalloc(&spheres, sphere_count * sizeof *spheres);
    cudaMalloc(&image, side * side * sizeof *image);
    cudaMemcpy(spheres, scene.data(), sphere_count * sizeof *spheres, cudaMemcpyHostToDevice);

    cudaMemcpyToSymbol(constant_spheres, scene.data(), sizeof constant_spheres);
    const auto kernel = argc > 2 && std::string(argv[2]) == "constant" ? render<true> : render<false>;

    cudaEvent_t start = nullptr, stop = nullptr;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    std::vector<float> times(1 + (argc > 1 ? std::atoi(argv[1]) : 1)); // the first warms up
    for (float& milliseconds : times) {
        cudaEventRecord(start);
        RS_LAUNCH(kernel, dim3(side / 16, side / 8), dim3(16, 8), MAKE(Spheres, spheres, sphere_count),
                  MAKE(Image, image, side * side), 600 * side + 512);
        cudaEventRecord(stop);
        if (const cudaError_t error = cudaEventSynchronize(stop); error != cudaSuccess)
            return std::fprintf(stderr, "%s\n", cudaGetErrorString(error)), 3;
        cudaEventElapsedTime(&milliseconds, start, stop);
    }
    std::sort(times.begin() + 1, times.end());

    std::vector<unsigned> words(side * side * 3);
    cudaMemcpy(words.data(), image, words.size() * sizeof(unsigned), cudaMemcpyDeviceToHost);
    unsigned hash = 0;
    for (const unsigned word : words) hash = (hash ^ word) * 16777619U;
    std::printf("{\"milliseconds\": %g, \"picture\": %u}\n", times[1 + (times.size() - 1) / 2], hash);
}
