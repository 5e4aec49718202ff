// Which side of the probe this translation unit gets, and the terms that both sides use.
#pragma once

#include <raystack/probe/record.h>

#if defined(RAYSTACK_EMULATE) || defined(__CUDACC__) || defined(CUDART_VERSION)
#define RS_HAS_TARGET

#include <cuda_runtime.h>

#include <functional>

namespace raystack::probe {

/// What goes between `<<<` and `>>>`.
struct Geometry {
    dim3 grid, block;
    std::size_t shared_bytes = 0;
    cudaStream_t stream = nullptr;

    U32 block_size() const { return block.x * block.y * block.z; }
    U64 threads() const { return U64{grid.x} * grid.y * grid.z * block_size(); }
};

/// Launches the user's kernel, with its arguments, in that geometry.
using Starter = std::function<void(const Geometry&)>;

/// Device memory.
struct Span {
    char* base = nullptr;
    U64 size = 0;
};

} // namespace raystack::probe

#endif
