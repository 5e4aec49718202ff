// CUDA's qualifiers. There is one processor and one memory, so most say nothing.
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's
#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))

// Empty, because the standard library writes __attribute__((__noinline__)).
#define __noinline__

// An OS thread runs one block at a time. An `extern __shared__` array has no definition, and does not link.
#define __shared__ thread_local
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
