// A constraint solver that gives garbage with 16 blocks of 64 threads, and is right with a few threads.
//
//     raystack probe solver.cu --shapes
//     raystack probe solver.cu -- 1 2        blocks, and threads in each
//
// Every access is atomic, so there is no data race. But the threads of a warp all read a hub before any of
// them moves it, and then all correct the same error. The overshoot grows with each sweep. -DFIXED reads the
// last sweep's positions, and moves a hub by the mean of its corrections.
#include <raystack/probe.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

// Points on a line: first the hubs, and then a tip for each rod. A rod holds its tip at a distance from its
// hub.
constexpr int hubs = 32, rods_per_hub = 32, rods = hubs * rods_per_hub, points = hubs + rods;
constexpr float rod_length = 1;
constexpr float hub_share = 0.25f; ///< of a correction: a hub weighs as much as three tips
constexpr int sweeps = 100;

using Positions = raystack::Tracked<float>; // was float*

__device__ float position(Positions x, int point) {
    return atomicAdd(&x[point], 0.0f);
}

__device__ void move(Positions x, int point, float by) {
    atomicAdd(&x[point], by); // finding: inf
}

__global__ void relax(Positions x, [[maybe_unused]] const float* before) {
    for (int rod = blockIdx.x * blockDim.x + threadIdx.x; rod < rods; rod += gridDim.x * blockDim.x) {
        const int hub = rod / rods_per_hub, tip = hubs + rod;
#if FIXED
        const float error = before[tip] - before[hub] - rod_length;
        move(x, hub, hub_share * error / rods_per_hub);
#else
        const float from = position(x, hub);
        const float error = position(x, tip) - from - rod_length;
        move(x, hub, hub_share * error);
#endif
        move(x, tip, (hub_share - 1) * error);
    }
}

int main(int argc, char** argv) {
    const int blocks = argc > 2 ? std::atoi(argv[1]) : 16, threads = argc > 2 ? std::atoi(argv[2]) : 64;
    std::vector<float> x(points);
    for (int point = 0; point < points; ++point) x[point] = point < hubs ? 1.0f : 2 + float(point % 7) / 8;

    constexpr size_t bytes = points * sizeof(float);
    float *now = nullptr, *before = nullptr;
    cudaMalloc(&now, bytes);
    cudaMalloc(&before, bytes);
    cudaMemcpy(now, x.data(), bytes, cudaMemcpyHostToDevice);
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        cudaMemcpy(before, now, bytes, cudaMemcpyDeviceToDevice);
        RS_LAUNCH(relax, blocks, threads, Positions(now, points, "x"), before); // finding: shape_dependent
    }
    cudaMemcpy(x.data(), now, bytes, cudaMemcpyDeviceToHost);
    cudaFree(before);
    cudaFree(now);

    int satisfied = 0;
    for (int rod = 0; rod < rods; ++rod)
        satisfied += std::fabs(x[hubs + rod] - x[rod / rods_per_hub] - rod_length) < 1e-3f;
    std::printf("%d of %d rods have their length\n", satisfied, rods);
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
