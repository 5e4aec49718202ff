// How the probe finds its buffer and its thread without being passed either, on each device.
#pragma once

#include <raystack/probe/record.h>

namespace raystack::probe {

#ifdef __CUDACC__
#if defined(__CUDACC_RTC__)
__constant__ Control device_control;
#elif defined(__CUDACC_RDC__)
inline __constant__ Control device_control;
#else
static __constant__ Control device_control; // one for each translation unit, armed from that unit
#endif
#endif

#ifndef __CUDACC_RTC__
/// A CPU thread plays one GPU thread at a time. Whoever runs the kernel fills this in.
struct HostThread {
    Control control;
    U32 block;
    U32 thread;
    ThreadState state;
    bool flagged;
};
inline thread_local HostThread host_thread{};
#endif

#ifdef __CUDA_ARCH__

RS_DEVICE const Control& control() {
    return device_control;
}
RS_DEVICE U32 block_index() {
    return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}
RS_DEVICE U32 thread_index() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
RS_DEVICE U64 index_in_launch() {
    return U64{block_index()} * (blockDim.x * blockDim.y * blockDim.z) + thread_index();
}

template <class T>
RS_DEVICE T fetch_add(T* counter, T amount) {
    return atomicAdd(counter, amount);
}
template <class T>
RS_DEVICE T peek(const T* shared) {
    return *static_cast<const volatile T*>(shared);
}
/// Stores `key` if the entry is zero, and returns what was there.
RS_DEVICE U64 claim(U64* entry, U64 key) {
    return atomicCAS(entry, 0ULL, key);
}

RS_DEVICE void flag_thread() {
    if (control().flagged != nullptr) control().flagged[index_in_launch()] = 1;
}

/// This thread's state. Null if it has none, unless `create` is set and the table has room.
RS_DEVICE ThreadState* thread_state(bool create) {
    const U64 key = index_in_launch() + 1;
    const U32 capacity = control().thread_capacity;
    U32 slot = static_cast<U32>(key) % capacity;
    for (U32 tries = 0; tries < capacity; ++tries, slot = slot + 1 == capacity ? 0 : slot + 1) {
        ThreadState* state = control().threads + slot;
        if (state->key == key) return state;
        if (state->key != 0) continue;
        if (!create) return nullptr;
        if (claim(&state->key, key) != 0) continue;
        *state = {key, unknown, unknown, unknown, 0, false};
        return state;
    }
    return nullptr;
}

#else

RS_DEVICE const Control& control() {
    return host_thread.control;
}
RS_DEVICE U32 block_index() {
    return host_thread.block;
}
RS_DEVICE U32 thread_index() {
    return host_thread.thread;
}

template <class T>
RS_DEVICE T fetch_add(T* counter, T amount) {
    return __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
}
template <class T>
RS_DEVICE T peek(const T* shared) {
    return __atomic_load_n(shared, __ATOMIC_RELAXED);
}
RS_DEVICE U64 claim(U64* entry, U64 key) {
    U64 found = 0;
    __atomic_compare_exchange_n(entry, &found, key, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return found;
}

RS_DEVICE void flag_thread() {
    host_thread.flagged = true;
}

RS_DEVICE ThreadState* thread_state(bool create) {
    ThreadState& state = host_thread.state;
    if (state.key == 0 && create) state = {1, unknown, unknown, unknown, 0, false};
    return state.key != 0 ? &state : nullptr;
}

#endif

#ifdef RAYSTACK_DISABLE
constexpr bool enabled = false;
#else
constexpr bool enabled = true;
#endif

/// All that a dormant probe costs: a load that is the same for every thread, and a branch not taken.
RS_DEVICE bool armed() {
    return enabled && control().mode != Mode::Dormant;
}

} // namespace raystack::probe

namespace raystack {

/// Whether a capture is running. Guard work with it that is only done to be watched.
RS_DEVICE bool capturing() {
    return probe::enabled && probe::control().mode == probe::Mode::Capturing;
}

} // namespace raystack
