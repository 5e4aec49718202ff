// Runs a kernel on the CPU. RS_LAUNCH calls this where nvcc would launch.
#pragma once

#include "vector_types.h"

#include <cstddef>
#include <functional>

namespace raystack::emulate {

enum class Order {
    /// Blocks in order. A block's threads take turns, switching at every barrier and before every atomic, as
    /// a GPU's lanes move in step.
    Interleaved,
    /// Blocks and threads from last to first, switching only at barriers, and after very many atomics in a
    /// row, so that spin-waits within a block end.
    Backward,
    /// A fixed pseudo-random order of blocks and of threads, switching as Interleaved does.
    Shuffled,
};

struct Launch {
    dim3 grid, block;
    std::size_t shared_bytes = 0;
    Order order = Order::Interleaved;
    /// Bytes that belong to the running thread: saved when it is switched out, and put back when it resumes.
    /// Each thread starts with what the caller had there, and the caller gets that back.
    void* local = nullptr;
    std::size_t local_size = 0;
};

/// Calls `thread` once for each thread of the launch, on the calling OS thread, and returns when all are done
/// or one has failed. Errors go to cudaGetLastError.
void run(const Launch& launch, const std::function<void()>& thread);

/// Whether an address lies in a __shared__ variable, or any other thread_local one, of the calling OS thread.
bool is_shared(const void* address);

struct Allocation {
    char* base;
    std::size_t size;
};

/// The block from cudaMalloc or its kin that holds an address, or {nullptr, 0}.
Allocation allocation_at(const void* address);

} // namespace raystack::emulate
