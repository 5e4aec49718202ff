// Atomic operations on the plain words of a debug buffer, on each device.
#pragma once

#include <raystack/probe/platform.h>

#ifndef __CUDACC_RTC__
#include <atomic>
#endif

namespace raystack::probe {

#ifdef __CUDA_ARCH__

template <class Word>
RS_DEVICE Word fetch_add(Word* counter, Word amount) {
    return ::atomicAdd(counter, amount);
}
template <class Word>
RS_DEVICE Word peek(const Word* shared) {
    return *static_cast<const volatile Word*>(shared);
}
template <class Word>
RS_DEVICE void poke(Word* shared, Word value) {
    *static_cast<volatile Word*>(shared) = value;
}
template <class Word>
RS_DEVICE Word swap_if(Word* entry, Word expected, Word desired) {
    return ::atomicCAS(entry, expected, desired);
}
RS_DEVICE void fence() {
    __threadfence();
}
RS_DEVICE void fence_for_host() {
    __threadfence_system();
}

#else

template <class Word>
RS_DEVICE Word fetch_add(Word* counter, Word amount) {
    return reinterpret_cast<std::atomic<Word>*>(counter)->fetch_add(amount, std::memory_order_relaxed);
}
template <class Word>
RS_DEVICE Word peek(const Word* shared) {
    return reinterpret_cast<const std::atomic<Word>*>(shared)->load(std::memory_order_acquire);
}
template <class Word>
RS_DEVICE void poke(Word* shared, Word value) {
    reinterpret_cast<std::atomic<Word>*>(shared)->store(value, std::memory_order_release);
}
/// Stores `desired` if the entry holds `expected`, and returns what was there.
template <class Word>
RS_DEVICE Word swap_if(Word* entry, Word expected, Word desired) {
    reinterpret_cast<std::atomic<Word>*>(entry)->compare_exchange_strong(expected, desired);
    return expected;
}
/// Nothing to do, since `poke` and `peek` order memory here.
RS_DEVICE void fence() {}
RS_DEVICE void fence_for_host() {}

#endif

/// Stores `key` if the entry is zero, and returns what was there.
RS_DEVICE U64 claim(U64* entry, U64 key) {
    const U64 found = peek(entry);
    return found != 0 ? found : swap_if(entry, U64{0}, key);
}

/// Whether this raised it.
RS_DEVICE bool raise_to(U64* entry, U64 value) {
#ifdef __CUDA_ARCH__
    return peek(entry) < value && ::atomicMax(entry, value) < value;
#else
    for (U64 found = peek(entry); found < value;) {
        const U64 before = swap_if(entry, found, value);
        if (before == found) return true;
        found = before;
    }
    return false;
#endif
}

RS_DEVICE U64 mixed(U64 key, U64 word) {
    key = (key ^ word) * 0x9e3779b97f4a7c15ULL;
    return (key ^ key >> 29) * 0xd6e8feb86659fd93ULL;
}

} // namespace raystack::probe
