#pragma once

#include "support/error.h"

#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include <cmath>
#include <memory>
#include <string_view>
#include <vector>

namespace raystack::cuda {

inline std::string megabytes(std::size_t bytes) {
    return fmt::format("{:.0f} MB", std::ceil(static_cast<double>(bytes) / 1e6));
}

/// `need` is a clause, such as "the scene needs 900 MB".
[[noreturn]] inline void run_out_of_memory(std::string_view need) {
    std::size_t free = 0, total = 0;
    const bool known = cudaMemGetInfo(&free, &total) == cudaSuccess;
    cudaGetLastError();
    throw OutOfMemory(fmt::format(
        "the GPU is out of memory: {}{}; --device cpu gives the same picture", need,
        known ? fmt::format(", and {} of its {} are free", megabytes(free), megabytes(total)) : ""));
}

inline void check(cudaError_t status, std::string_view doing) {
    if (status == cudaSuccess) return;
    cudaGetLastError(); // or the next launch would report it again
    if (status == cudaErrorMemoryAllocation) run_out_of_memory(fmt::format("{} needs more", doing));
    throw DeviceError(fmt::format("CUDA failed while {}: {}", doing, cudaGetErrorString(status)));
}

/// Set once a kernel has been given up on. Only the end of the process stops it, and most calls would wait.
inline bool is_hung = false;

struct Free {
    void operator()(void* memory) const {
        if (!is_hung) cudaFree(memory);
    }
};

inline std::unique_ptr<void, Free> allocate(std::size_t bytes) {
    void* memory = nullptr;
    const cudaError_t status = cudaMalloc(&memory, bytes);
    if (status == cudaErrorMemoryAllocation) run_out_of_memory(megabytes(bytes) + " more are needed");
    check(status, "allocating memory");
    return std::unique_ptr<void, Free>(memory);
}

/// An array in device memory that grows to what is asked of it.
template <class T>
class Buffer {
public:
    T* data() const { return static_cast<T*>(memory_.get()); }

    /// Room for `count` items. If it has to grow, its content is replaced by zeros.
    T* reserve(std::size_t count) {
        if (count <= capacity_) return data();
        capacity_ = 0;
        memory_.reset();
        memory_ = allocate(count * sizeof(T));
        capacity_ = count;
        check(cudaMemsetAsync(data(), 0, count * sizeof(T)), "clearing memory");
        return data();
    }

    T* zeroed(std::size_t count) {
        if (count <= capacity_) check(cudaMemsetAsync(data(), 0, count * sizeof(T)), "clearing memory");
        return reserve(count);
    }

private:
    std::unique_ptr<void, Free> memory_;
    std::size_t capacity_ = 0;
};

/// Waits for the device, and copies from it.
template <class T>
std::vector<T> download(const T* source, std::size_t count) {
    std::vector<T> items(count);
    check(cudaMemcpy(items.data(), source, count * sizeof(T), cudaMemcpyDeviceToHost), "reading results");
    return items;
}

} // namespace raystack::cuda
