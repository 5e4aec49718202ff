// Barriers, fences, and the ways for a kernel to stop.
#pragma once

#include <assert.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's
void __syncthreads();
int __syncthreads_count(int predicate);
int __syncthreads_and(int predicate);
int __syncthreads_or(int predicate);
void __syncwarp(unsigned mask = 0xffffffffU);

inline void __threadfence_block() {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}
inline void __threadfence() {
    __atomic_thread_fence(__ATOMIC_ACQ_REL);
}
inline void __threadfence_system() {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

/// Lets the block's other threads run. It takes no set time, which CUDA allows.
void __nanosleep(unsigned nanoseconds);

/// Nanoseconds, as on a GPU that runs at 1 GHz.
long long clock64();

template <class T>
T __ldg(const T* address) {
    return *address;
}

[[noreturn]] void __trap();

// glibc's assert calls this instead of its own. In a kernel it ends the launch, and elsewhere the program.
extern "C" __attribute__((noreturn)) void raystack_assert_fail(const char*, const char*, unsigned,
                                                               const char*) noexcept;
#define __assert_fail raystack_assert_fail
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
