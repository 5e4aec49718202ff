// Arms the probe for a kernel that runs on the CPU. It offers what cuda_target.h does.
#pragma once

#include <raystack/probe/host/feed.h>
#include <raystack/probe/host/geometry.h>

namespace raystack::probe {

class Target {
public:
    static constexpr const char* kind = "cpu";

    static int current() { return 0; }
    static std::string name() { return "emulation"; }

    static std::string wait() {
        const cudaError_t error = cudaDeviceSynchronize();
        return error == cudaSuccess ? "" : cudaGetErrorString(error);
    }
    static bool is_recording_graph(cudaStream_t) { return false; }

    static void* allocate(U64 size) { return allocate_on_host<char>(size); }
    static void release(void* memory) { std::free(memory); }
    static bool copy(void* to, const void* from, U64 size) { return memcpy(to, from, size) != nullptr; }
    static bool read(void* to, const void* from, U64 size) { return copy(to, from, size); }
    static Span allocation_at(const void* address) {
        const emulate::Allocation found = emulate::allocation_at(address);
        return {found.base, found.size};
    }

    Target(Feed& feed, U32 /*capacity*/) : feed_(feed) {}

    static bool is_alive() { return true; }

    void arm(Control& control) {
        control.sites = feed_.sites();
        pattern().control = control;
        pattern().sink = &feed_;
    }

    static std::string disarm() {
        pattern() = {};
        return wait();
    }

    /// Stands in for `<<<...>>>`.
    static void run(const Geometry& geometry, const std::function<void()>& kernel) {
        const HostThread caller = host_thread;
        HostThread fresh = pattern();
        fresh.block_size = geometry.block_size();
        fresh.is_shared = emulate::is_shared;
        static std::atomic<U32> launches{0};
        fresh.stamp = ++launches;
        emulate::Launch launch{geometry.grid, geometry.block, geometry.shared_bytes};
        if (fresh.control.stagger == Stagger::Backward) launch.order = emulate::Order::Backward;
        if (fresh.control.stagger == Stagger::Shuffled) launch.order = emulate::Order::Shuffled;
        launch.local = &host_thread;
        launch.local_size = sizeof host_thread;
        emulate::run(launch, [&] {
            host_thread = fresh;
            host_thread.stack_top = __builtin_frame_address(0);
            host_thread.block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
            host_thread.thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
            host_thread.spot = {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                                gridDim.y * blockDim.y > 1};
            kernel();
        });
        host_thread = caller;
    }

private:
    /// What each thread of the next launch starts from.
    static HostThread& pattern() {
        static thread_local HostThread thread{};
        return thread;
    }

    Feed& feed_;
};

} // namespace raystack::probe
