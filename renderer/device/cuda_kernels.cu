#include "device/cuda_kernels.h"

#include "device/cuda_grid.h"
#include "integrators/builtin.h"

namespace raystack::cuda {
namespace {

constexpr U32 plain_block = 256;

template <kernel::Integrate& Integrator>
__global__ void __launch_bounds__(BlockShape::most_threads, resident_blocks)
    trace_probed(const __grid_constant__ kernel::SceneView scene, const __grid_constant__ Exposure exposure) {
    trace_own<kernel::run_sample<Integrator>>(scene, exposure);
}

__global__ void accumulate(const __grid_constant__ Exposure exposure) {
    const U32 index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= exposure.active.size()) return;
    const int x = exposure.active.x + index % exposure.active.width;
    const int y = exposure.active.y + index / exposure.active.width;
    const Launch& launch = exposure.launch;

    FilmPixel pixel = exposure.film[exposure.window.index_of(x, y)];
    for (int turn = 0; turn < launch.sample_count; ++turn) {
        U8& flagged = exposure.flag_of(x, y, turn);
        pixel.add(launch.first_sample + turn, exposure.samples[exposure.slot_of(x, y, turn)], flagged != 0);
        if (flagged != 0) flagged = 0;
    }
    exposure.film[exposure.window.index_of(x, y)] = pixel;
}

__global__ void take_means(const FilmPixel* film, U32 pixels, int samples, Color* means, Totals* totals) {
    const U32 index = blockIdx.x * blockDim.x + threadIdx.x;
    const FilmPixel pixel = index < pixels ? film[index] : FilmPixel{};
    if (index < pixels) means[index] = pixel.mean(samples);

    U64 rays = pixel.rays;
    for (int distance = 16; distance > 0; distance /= 2) rays += __shfl_down_sync(~0U, rays, distance);
    const int flagged = __popc(__ballot_sync(~0U, pixel.flagged));
    if (threadIdx.x % 32 != 0) return;
    atomicAdd(&totals->rays, rays);
    if (flagged > 0) atomicAdd(&totals->flagged, static_cast<U64>(flagged));
}

__global__ void __launch_bounds__(BlockShape::most_threads, resident_blocks)
    trace_sight(const __grid_constant__ kernel::SceneView scene, const __grid_constant__ Gaze gaze, Rect area,
                SightPixel* pixels) {
    const int x = area.x + blockIdx.x * blockDim.x + threadIdx.x;
    const int y = area.y + blockIdx.y * blockDim.y + threadIdx.y;
    if (area.contains(x, y)) pixels[area.index_of(x, y)] = sight_pixel(scene, gaze, x, y);
}

U32 blocks_for(U64 threads) {
    return static_cast<U32>((threads + plain_block - 1) / plain_block);
}

} // namespace

cudaError_t check_kernels() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, accumulate);
}

cudaError_t set_control(const probe::Control& control) {
    return cudaMemcpyToSymbolAsync(probe::device_control, &control, sizeof control);
}

cudaError_t trace_armed(Tracer tracer, const kernel::SceneView& scene, const Exposure& exposure) {
    const auto run = tracer == Tracer::Path ? trace_probed<path_tracer::integrate>
                                            : trace_probed<whitted_tracer::integrate>;
    const Grid grid(exposure);
    run<<<grid.blocks, grid.threads>>>(scene, exposure);
    return cudaGetLastError();
}

cudaError_t add_samples(const Exposure& exposure) {
    accumulate<<<blocks_for(exposure.active.size()), plain_block>>>(exposure);
    return cudaGetLastError();
}

cudaError_t develop(const FilmPixel* film, U32 pixels, int samples, Color* means, Totals* totals) {
    take_means<<<blocks_for(pixels), plain_block>>>(film, pixels, samples, means, totals);
    return cudaGetLastError();
}

cudaError_t look(const kernel::SceneView& scene, const Gaze& gaze, Rect area, SightPixel* pixels) {
    Launch launch;
    launch.area = area;
    const dim3 grid(launch.blocks_across(), launch.blocks_down());
    const dim3 block(launch.block.width, launch.block.height);
    trace_sight<<<grid, block>>>(scene, gaze, area, pixels);
    return cudaGetLastError();
}

} // namespace raystack::cuda
