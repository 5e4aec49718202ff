#include "allocations.h"

#include "errors.h"
#include "pages.h"

#include <cuda_runtime_api.h>
#include <raystack/emulate/launch.h>

#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <new>

namespace raystack::emulate {
namespace {

/// Guards keep mappings apart, and Linux allows a process about 65,000 of those.
constexpr std::size_t max_guarded = 8192;
constexpr std::size_t guard_size = 64 << 10;
constexpr std::size_t pitch_alignment = 512;

struct Block {
    std::unique_ptr<Pages> pages;
    std::size_t size;
    cudaMemoryType type;
};

struct Heap {
    std::mutex mutex;
    std::map<std::uintptr_t, Block, std::greater<>> blocks; // by start, highest first
};

Heap& heap() {
    static Heap& instance = *new Heap; // never destroyed: static destructors call cudaFree
    return instance;
}

struct Found {
    Allocation allocation{nullptr, 0};
    cudaMemoryType type = cudaMemoryTypeUnregistered;
};

Found find(const void* pointer) {
    const auto address = reinterpret_cast<std::uintptr_t>(pointer);
    const std::lock_guard lock(heap().mutex);
    const auto below = heap().blocks.lower_bound(address);
    if (below == heap().blocks.end()) return {};
    const auto& [start, block] = *below;
    return address - start < block.size ? Found{{block.pages->data(), block.size}, block.type} : Found{};
}

cudaError_t allocate(void** pointer, std::size_t size, cudaMemoryType type) {
    return on_device([&] {
        if (pointer == nullptr) return cudaErrorInvalidValue;
        void* start = nullptr;
        try {
            if (size != 0) {
                const std::lock_guard lock(heap().mutex);
                auto pages =
                    std::make_unique<Pages>(size, heap().blocks.size() < max_guarded ? guard_size : 0);
                start = pages->data();
                heap().blocks.emplace(reinterpret_cast<std::uintptr_t>(start),
                                      Block{std::move(pages), size, type});
            }
        } catch (const std::bad_alloc&) {
            return cudaErrorMemoryAllocation;
        }
        std::memcpy(static_cast<void*>(pointer), static_cast<const void*>(&start),
                    sizeof start); // it may be any T*
        return cudaSuccess;
    });
}

cudaError_t release(void* pointer, bool host) {
    return on_device([&] {
        if (pointer == nullptr) return cudaSuccess;
        const std::lock_guard lock(heap().mutex);
        const auto block = heap().blocks.find(reinterpret_cast<std::uintptr_t>(pointer));
        if (block == heap().blocks.end() || (block->second.type == cudaMemoryTypeHost) != host)
            return cudaErrorInvalidValue;
        heap().blocks.erase(block);
        return cudaSuccess;
    });
}

} // namespace

Allocation allocation_at(const void* address) {
    return find(address).allocation;
}

void free_allocations() {
    const std::lock_guard lock(heap().mutex);
    heap().blocks.clear();
}

} // namespace raystack::emulate

using namespace raystack::emulate;

cudaError_t cudaMalloc(void** pointer, size_t size) {
    return allocate(pointer, size, cudaMemoryTypeDevice);
}
cudaError_t cudaMallocManaged(void** pointer, size_t size, unsigned) {
    return allocate(pointer, size, cudaMemoryTypeManaged);
}
cudaError_t cudaMallocHost(void** pointer, size_t size) {
    return allocate(pointer, size, cudaMemoryTypeHost);
}
cudaError_t cudaHostAlloc(void** pointer, size_t size, unsigned) {
    return cudaMallocHost(pointer, size);
}

cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
    if (pitch == nullptr) return refuse(cudaErrorInvalidValue);
    *pitch = (width + pitch_alignment - 1) / pitch_alignment * pitch_alignment;
    size_t size = 0;
    if (*pitch < width || __builtin_mul_overflow(*pitch, height, &size))
        return refuse(cudaErrorMemoryAllocation);
    return cudaMalloc(pointer, size);
}

cudaError_t cudaFree(void* pointer) {
    return release(pointer, false);
}
cudaError_t cudaFreeHost(void* pointer) {
    return release(pointer, true);
}

cudaError_t cudaHostGetDevicePointer(void** device, void* host, unsigned) {
    return on_device([&] {
        if (device == nullptr || find(host).type != cudaMemoryTypeHost) return cudaErrorInvalidValue;
        *device = host;
        return cudaSuccess;
    });
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer) {
    return on_device([&] {
        if (attributes == nullptr) return cudaErrorInvalidValue;
        const cudaMemoryType type = find(pointer).type;
        void* same = const_cast<void*>(pointer);
        const bool ours = type != cudaMemoryTypeUnregistered;
        *attributes = {type, ours ? 0 : -2, ours ? same : nullptr,
                       type != cudaMemoryTypeDevice ? same : nullptr};
        return cudaSuccess;
    });
}
