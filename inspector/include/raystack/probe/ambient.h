// How the probe finds its buffer and its thread without being passed either, on each device.
#pragma once

#include <raystack/probe/record.h>
#include <raystack/probe/shared_words.h>

namespace raystack::probe {

#ifdef RAYSTACK_DISABLE
constexpr bool enabled = false;
#else
constexpr bool enabled = true;
#endif

/// The renderer's screening and dormant kernels record nothing, and hold no call. A thread only marks itself
/// here. Their blocks have one dimension.
#if (defined(RAYSTACK_SCREEN) || defined(RAYSTACK_DORMANT)) && defined(__CUDACC__)
#define RS_HAS_MARKS
static __shared__ U8 marks[256];
#endif

/// A screening kernel marks a thread wherever a scan might have a finding.
#if defined(RAYSTACK_SCREEN) && defined(__CUDA_ARCH__)
constexpr bool screening = enabled;
#else
constexpr bool screening = false;
#endif

#ifdef __CUDACC__
#ifdef RAYSTACK_ATTACH
#define RS_CONTROL_MEMORY __device__ // the kernel fills it in itself, from a parameter
#else
#define RS_CONTROL_MEMORY __constant__
#endif
#if defined(__CUDACC_RTC__)
RS_CONTROL_MEMORY Control device_control;
#elif defined(__CUDACC_RDC__)
inline RS_CONTROL_MEMORY Control device_control;
#else
static RS_CONTROL_MEMORY Control device_control; // one for each translation unit, armed from that unit
#endif
#endif

/// A thread's place in the first two dimensions of its launch, which is its pixel until it names one.
struct Spot {
    U32 x, y;
    bool in_a_plane;
};

#ifndef __CUDACC_RTC__
/// Takes records as they are made, in place of a buffer.
class Sink {
public:
    virtual void deliver(const Record& record) = 0;

protected:
    ~Sink() = default;
};

/// A CPU thread plays one GPU thread at a time. Whoever runs the kernel fills this in.
struct HostThread {
    Control control;
    U32 block;
    U32 thread;
    ThreadState state;
    bool flagged;

    // The rest is for users' programs.
    U32 block_size;
    Spot spot;
    Sink* sink;
    bool (*is_shared)(const void*);
    U32 stamp;             ///< counts emulated launches
    const void* stack_top; ///< of an emulated thread
};
#ifdef RAYSTACK_KERNEL // an integrator that the renderer loads uses the renderer's, and can be unloaded again
RS_ONE_PER_PROCESS extern __thread HostThread host_thread;
inline void (*greet_host_thread)() = nullptr;
#else
RS_ONE_PER_PROCESS inline thread_local HostThread host_thread{{Mode::Unasked}};

/// Set in a user's program. It fills in `host_thread` if a capture was asked for.
RS_ONE_PER_PROCESS inline void (*greet_host_thread)() = nullptr;
#endif
#endif

#ifdef __CUDA_ARCH__

RS_DEVICE const Control& control() {
    return device_control;
}
RS_DEVICE Mode mode() {
#ifdef RAYSTACK_DORMANT // the half of an integrator that only renders
    return Mode::Dormant;
#else
    return device_control.mode;
#endif
}

#ifdef RAYSTACK_THREAD // the threads are not CUDA's own; they are shown as blocks of 32
RS_DEVICE U32 block_index() {
    return static_cast<U32>(static_cast<U64>(RAYSTACK_THREAD) / 32);
}
RS_DEVICE U32 thread_index() {
    return static_cast<U32>(static_cast<U64>(RAYSTACK_THREAD) % 32);
}
RS_DEVICE U32 block_size() {
    return 32;
}
RS_DEVICE Payload launch_shape() {
    return {{unknown, 1, 1, 32, 1, 1}};
}
RS_DEVICE Spot spot() {
    return {unknown, unknown, false};
}
RS_DEVICE U32 launch_stamp() {
    return control().launch;
}
RS_DEVICE bool is_shared(const void*) {
    return false;
}
#else
RS_DEVICE U32 block_index() {
    return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}
RS_DEVICE U32 thread_index() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
RS_DEVICE U32 block_size() {
    return blockDim.x * blockDim.y * blockDim.z;
}
RS_DEVICE Payload launch_shape() {
    return {{gridDim.x, gridDim.y, gridDim.z, blockDim.x, blockDim.y, blockDim.z}};
}
RS_DEVICE Spot spot() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            gridDim.y * blockDim.y > 1};
}
/// The hardware's count of launches, which tells apart the kernels of one Thrust call; and our own, for a
/// graph's replays.
RS_DEVICE U32 launch_stamp() {
    U64 grid = 0;
    asm("mov.u64 %0, %%gridid;" : "=l"(grid));
    return static_cast<U32>(grid) + 4099 * control().launch;
}
RS_DEVICE bool is_shared(const void* address) {
    return __isShared(address) != 0;
}
#endif

RS_DEVICE bool is_local(const void* address) {
    return __isLocal(address) != 0;
}

#else

RS_DEVICE const Control& control() {
    return host_thread.control;
}
RS_COLD Mode ask_for_mode() {
    host_thread.control.mode = Mode::Dormant;
    if (greet_host_thread != nullptr) greet_host_thread();
    return host_thread.control.mode;
}
RS_DEVICE Mode mode() {
#ifdef RAYSTACK_DORMANT
    return Mode::Dormant;
#else
    const Mode now = host_thread.control.mode;
    return RS_UNLIKELY(now != Mode::Dormant) && now == Mode::Unasked ? ask_for_mode() : now;
#endif
}
RS_DEVICE U32 block_index() {
    return host_thread.block;
}
RS_DEVICE U32 thread_index() {
    return host_thread.thread;
}
RS_DEVICE U32 block_size() {
    return host_thread.block_size;
}
RS_DEVICE Spot spot() {
    return host_thread.spot;
}
RS_DEVICE U32 launch_stamp() {
    return host_thread.stamp;
}
RS_DEVICE bool is_local(const void* address) {
    const char here = 0;
    const auto place = reinterpret_cast<U64>(address);
    return place >= reinterpret_cast<U64>(&here) && place < reinterpret_cast<U64>(host_thread.stack_top);
}
RS_DEVICE bool is_shared(const void* address) {
    return host_thread.is_shared != nullptr && host_thread.is_shared(address);
}

#endif

RS_DEVICE U64 index_in_launch() {
    return U64{block_index()} * block_size() + thread_index();
}
RS_DEVICE U64 warp_in_launch() {
    return U64{block_index()} * ((block_size() + 31) / 32) + thread_index() / 32;
}

/// All that a dormant probe costs: a load that is the same for every thread, and a branch not taken.
RS_DEVICE bool armed() {
    return enabled && !screening && mode() != Mode::Dormant;
}

/// Whether watched values are looked at.
RS_DEVICE bool checking() {
    return screening || armed();
}

/// Of an armed probe.
RS_DEVICE bool gathering() {
    return control().gathering.harvest != Harvest::None;
}

/// Whether a user's program is being probed, rather than the built-in renderer.
RS_DEVICE bool in_program() {
    return enabled && !screening && mode() >= Mode::Probing;
}

} // namespace raystack::probe

namespace raystack {

/// Whether a capture is running. Guard work with it that is only done to be watched.
RS_DEVICE bool capturing() {
    return probe::armed() && (static_cast<U32>(probe::mode()) & 1U) != 0;
}

/// What `arm` returns, for a kernel that the host cannot reach by symbol.
using Handle = probe::Control;

/// With RAYSTACK_ATTACH defined, every thread calls this before its first probe.
RS_DEVICE void attach([[maybe_unused]] const Handle& handle) {
#if defined(__CUDA_ARCH__) && defined(RAYSTACK_ATTACH) && !defined(RAYSTACK_DISABLE)
    if (handle.mode != probe::Mode::Dormant) {
        probe::device_control = handle; // all threads store the same bytes
    } else if (probe::armed()) {
        probe::device_control.mode = probe::Mode::Dormant;
    }
#endif
}

} // namespace raystack
