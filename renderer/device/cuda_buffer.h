#pragma once

#include "support/error.h"

#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include <memory>
#include <string_view>
#include <vector>

namespace raystack::cuda {

inline void check(cudaError_t status, std::string_view doing) {
    if (status == cudaSuccess) return;
    cudaGetLastError(); // or the next launch would report it again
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
    check(cudaMalloc(&memory, bytes), fmt::format("allocating {:.1f} MB", static_cast<double>(bytes) / 1e6));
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
