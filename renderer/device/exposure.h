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
    U8* suspects = nullptr;        ///< a byte for each sample, which `screen` writes; others run only those
    U32* taken = nullptr;          ///< starts at 0, if the threads are to share out the samples

    RS_DEVICE U32 sample_count() const { return static_cast<U32>(active.size()) * launch.sample_count; }
    RS_DEVICE U32 slot_of(int x, int y, U32 turn) const {
        return static_cast<U32>(turn * active.size() + active.index_of(x, y));
    }
    RS_DEVICE U8& flag_of(int x, int y, int turn) const {
        return flagged[U64{launch.block_of(x, y, turn)} * launch.block_size() + launch.thread_of(x, y)];
    }
};

/// With BlockShape::most_threads, this caps a thread's registers. Fewer spill; more leave too few warps
/// to hide the latency of traversal.
constexpr int resident_blocks = 3;

/// The same two, for a kernel whose threads share out the samples. See `has_extras`.
constexpr int sharing_block = 128;
template <bool Extras>
constexpr int resident_sharing_blocks = Extras ? 6 : 8;

#ifdef __CUDACC__
/// Runs the one sample that the launch gives this thread. An armed probe needs that, to know its threads.
template <kernel::RunSample& Run>
__device__ __forceinline__ void trace_own(const kernel::SceneView& scene, const Exposure& exposure) {
    const int x = exposure.launch.area.x + blockIdx.x * blockDim.x + threadIdx.x;
    const int y = exposure.launch.area.y + blockIdx.y * blockDim.y + threadIdx.y;
    if (!exposure.active.contains(x, y)) return;
    const U32 slot = exposure.slot_of(x, y, blockIdx.z);
    if (exposure.suspects != nullptr && exposure.suspects[slot] == 0) return;
    exposure.samples[slot] = Run(scene, x, y, exposure.launch.first_sample + blockIdx.z);
}
#endif

#ifdef RS_HAS_MARKS
static_assert(sizeof probe::marks >= sharing_block);

/// Takes samples until there are none left, a pixel's together. So a lane whose path has ended starts
/// another, and meets the rest of its warp again in `Context::intersect`.
template <kernel::RunSample& Run>
__device__ __forceinline__ void trace_shared(const kernel::SceneView& scene, const Exposure& exposure) {
    const U32 turns = exposure.launch.sample_count;
    const U32 width = exposure.active.width;
    for (U32 next = 0; (next = atomicAdd(exposure.taken, 1)) < exposure.sample_count();) {
        const int x = exposure.active.x + next / turns % width;
        const int y = exposure.active.y + next / turns / width;
        const U32 slot = exposure.slot_of(x, y, next % turns);
        probe::marks[threadIdx.x] = 0;
        exposure.samples[slot] = Run(scene, x, y, exposure.launch.first_sample + next % turns);
        const U8 mark = probe::marks[threadIdx.x];
        if (probe::screening) exposure.suspects[slot] = mark;
        if (!probe::screening && mark != 0) exposure.flag_of(x, y, next % turns) = 1;
    }
}
#endif

} // namespace raystack::cuda
