// The one emulated device: its properties, its limits and its reset.
#include "allocations.h"
#include "device_limits.h"
#include "errors.h"

#include <cuda_runtime_api.h>
#include <device_launch_parameters.h>

#include <unistd.h>

#include <atomic>
#include <cstring>

using namespace raystack::emulate;

namespace {

// By cudaLimit. They are remembered for cudaDeviceGetLimit; the host's stack, output and heap do not heed
// them.
constexpr size_t default_limits[] = {1 << 10, 1 << 20, 8 << 20};
std::atomic<size_t> limits[] = {default_limits[0], default_limits[1], default_limits[2]};

size_t host_memory(int pages) {
    return static_cast<size_t>(sysconf(pages)) * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

template <class T>
cudaError_t answer(T* result, const T& value) {
    if (result == nullptr) return refuse(cudaErrorInvalidValue);
    *result = value;
    return cudaSuccess;
}

void copy_size(int* to, dim3 size) {
    to[0] = static_cast<int>(size.x);
    to[1] = static_cast<int>(size.y);
    to[2] = static_cast<int>(size.z);
}

} // namespace

cudaError_t cudaGetDeviceCount(int* count) {
    return answer(count, 1);
}
cudaError_t cudaGetDevice(int* device) {
    return answer(device, 0);
}
cudaError_t cudaSetDevice(int device) {
    return device == 0 ? cudaSuccess : refuse(cudaErrorInvalidDevice);
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
    if (device != 0) return refuse(cudaErrorInvalidDevice);
    cudaDeviceProp ours{};
    std::strcpy(ours.name, "RayStack emulation");
    ours.totalGlobalMem = host_memory(_SC_PHYS_PAGES);
    ours.sharedMemPerBlock = max_shared_bytes;
    ours.totalConstMem = 64 << 10;
    ours.regsPerBlock = 64 << 10;
    ours.warpSize = warpSize;
    ours.maxThreadsPerBlock = ours.maxThreadsPerMultiProcessor = max_block_threads;
    copy_size(ours.maxThreadsDim, max_block);
    copy_size(ours.maxGridSize, max_grid);
    ours.major = 7;
    ours.minor = 5;
    ours.multiProcessorCount = 1;
    ours.canMapHostMemory = ours.unifiedAddressing = ours.managedMemory = 1;
    return answer(properties, ours);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    return on_device([&] {
        if (limit > cudaLimitMallocHeapSize) return cudaErrorUnsupportedLimit;
        if (limit == cudaLimitStackSize && value > max_stack_bytes) return cudaErrorInvalidValue;
        limits[limit] = value;
        return cudaSuccess;
    });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
    return on_device([&] {
        return limit > cudaLimitMallocHeapSize ? cudaErrorUnsupportedLimit
                                               : answer(value, limits[limit].load());
    });
}

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
    return on_device([&] {
        const cudaError_t error = answer(available, host_memory(_SC_AVPHYS_PAGES));
        return error != cudaSuccess ? error : answer(total, host_memory(_SC_PHYS_PAGES));
    });
}

cudaError_t cudaDeviceSynchronize() {
    return on_device([] { return cudaSuccess; });
}

cudaError_t cudaDeviceReset() {
    free_allocations();
    for (int limit = 0; limit <= cudaLimitMallocHeapSize; ++limit) limits[limit] = default_limits[limit];
    set_sticky_error(cudaSuccess);
    return cudaSuccess;
}
