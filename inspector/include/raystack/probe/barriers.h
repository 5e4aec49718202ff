// Lets the race detector count the barriers in the code that follows. The names are global, since some of
// that code writes `::__syncthreads()`.
#pragma once

#include <raystack/probe/shadow.h>

#if (defined(__CUDACC__) || defined(RAYSTACK_EMULATE)) && !defined(RAYSTACK_DISABLE)

#define RS_COUNTED(result, name, note, parameter, argument)                                                  \
    __device__ __forceinline__ result raystack_##name(parameter) {                                           \
        ::raystack::note;                                                                                    \
        return __##name(argument);                                                                           \
    }
RS_COUNTED(void, syncthreads, note_block_barrier(), , )
RS_COUNTED(int, syncthreads_and, note_block_barrier(), int holds, holds)
RS_COUNTED(int, syncthreads_or, note_block_barrier(), int holds, holds)
RS_COUNTED(int, syncthreads_count, note_block_barrier(), int holds, holds)
RS_COUNTED(void, syncwarp, note_warp_barrier(lanes), unsigned lanes = 0xffffffffU, lanes)
#undef RS_COUNTED

// NOLINTBEGIN(bugprone-reserved-identifier)
#define __syncthreads() raystack_syncthreads()
#define __syncthreads_and(...) raystack_syncthreads_and(__VA_ARGS__)
#define __syncthreads_or(...) raystack_syncthreads_or(__VA_ARGS__)
#define __syncthreads_count(...) raystack_syncthreads_count(__VA_ARGS__)
#define __syncwarp(...) raystack_syncwarp(__VA_ARGS__)
// NOLINTEND(bugprone-reserved-identifier)

#endif
