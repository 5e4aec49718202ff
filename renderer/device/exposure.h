// What a tracing kernel is given, and what each of its threads does. NVRTC compiles it too.
#pragma once

#include "device/film_pixel.h"
#include "device/launch.h"

namespace raystack::cuda {

struct Exposure {
    Launch launch;
    Rect window; ///< the film's
    Rect active; ///< where the launch and the window overlap
    FilmPixel* film;
    kernel::SampleResult* samples; ///< room for every sample of `active`
    U8* flagged;                   ///< Control::flagged; left as zero as it was found
    U8* suspects = nullptr;        ///< a byte for each block, which `screen` writes; others run only those
};

/// With BlockShape::most_threads, this caps a thread's registers. Fewer spill; more leave too few warps
/// to hide the latency of traversal.
constexpr int resident_blocks = 3;

#ifdef __CUDACC__
template <kernel::RunSample& Run>
__device__ __forceinline__ void trace_thread(const kernel::SceneView& scene, const Exposure& exposure) {
    const int x = exposure.launch.area.x + blockIdx.x * blockDim.x + threadIdx.x;
    const int y = exposure.launch.area.y + blockIdx.y * blockDim.y + threadIdx.y;
    if (!exposure.active.contains(x, y)) return;
    const U32 slot = blockIdx.z * exposure.active.size() + exposure.active.index_of(x, y);
    exposure.samples[slot] = Run(scene, x, y, exposure.launch.first_sample + blockIdx.z);
}
#endif

} // namespace raystack::cuda
