#define RAYSTACK_SCREEN
#include "renderer/render/planted_screen.h"

#include "device/cuda_buffer.h"
#include "renderer/render/planted_tracer.h"

namespace raystack::test {

namespace {

__global__ void screen_pixel(const __grid_constant__ kernel::SceneView scene, U8* suspects) {
    probe::marks[threadIdx.x] = 0;
    kernel::run_sample<planted_integrate>(scene, blockIdx.x, blockIdx.y, threadIdx.x);
    if (probe::marks[threadIdx.x] != 0) suspects[probe::block_index()] = 1;
}

} // namespace

std::vector<U8> screen_planted(const kernel::SceneView& scene, int samples) {
    const auto pixels = static_cast<std::size_t>(scene.width) * scene.height;
    cuda::Buffer<U8> suspects;
    screen_pixel<<<dim3(scene.width, scene.height), samples>>>(scene, suspects.zeroed(pixels));
    cuda::check(cudaGetLastError(), "screening");
    return cuda::download(suspects.data(), pixels);
}

} // namespace raystack::test
