// cudaMemcpy and cudaMemset. A flat one is a rectangle of one row.
#include "errors.h"

#include <cuda_runtime_api.h>
#include <raystack/emulate/launch.h>

#include <cstring>

using namespace raystack::emulate;

namespace {

/// False for a null pointer, and for rows that run off the end of the allocation that they start in.
bool fits(const void* start, size_t pitch, size_t width, size_t height) {
    if (start == nullptr) return false;
    const Allocation allocation = allocation_at(start);
    if (allocation.base == nullptr) return true;
    const auto room =
        static_cast<size_t>(allocation.base + allocation.size - static_cast<const char*>(start));
    return width <= room && height - 1 <= (room - width) / pitch;
}

} // namespace

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                         size_t height, cudaMemcpyKind kind) {
    return on_device([&] {
        if (kind > cudaMemcpyDefault) return cudaErrorInvalidMemcpyDirection;
        if (width == 0 || height == 0) return cudaSuccess;
        if (width > to_pitch || width > from_pitch) return cudaErrorInvalidPitchValue;
        if (!fits(to, to_pitch, width, height) || !fits(from, from_pitch, width, height))
            return cudaErrorInvalidValue;
        for (size_t row = 0; row < height; ++row)
            std::memmove(static_cast<char*>(to) + row * to_pitch,
                         static_cast<const char*>(from) + row * from_pitch, width);
        return cudaSuccess;
    });
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
    return on_device([&] {
        if (width == 0 || height == 0) return cudaSuccess;
        if (width > pitch || !fits(to, pitch, width, height)) return cudaErrorInvalidValue;
        for (size_t row = 0; row < height; ++row)
            std::memset(static_cast<char*>(to) + row * pitch, byte, width);
        return cudaSuccess;
    });
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
    return cudaMemcpy2D(to, size, from, size, size, 1, kind);
}
cudaError_t cudaMemset(void* to, int byte, size_t size) {
    return cudaMemset2D(to, size, byte, size, 1);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind, cudaStream_t) {
    return cudaMemcpy(to, from, size, kind);
}
cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                              size_t height, cudaMemcpyKind kind, cudaStream_t) {
    return cudaMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind);
}
cudaError_t cudaMemsetAsync(void* to, int byte, size_t size, cudaStream_t) {
    return cudaMemset(to, byte, size);
}
