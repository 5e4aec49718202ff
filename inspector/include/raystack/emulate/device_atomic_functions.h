// CUDA's atomics, for the types that CUDA has them for. Each returns the old value.
#pragma once

namespace raystack::emulate {

/// Where the launch's order may switch to another thread. Outside a kernel it does nothing.
void before_atomic();

template <class T, class Change>
T update_atomically(T* address, Change change) {
    before_atomic();
    T old;
    __atomic_load(address, &old, __ATOMIC_RELAXED);
    T updated = change(old);
    while (!__atomic_compare_exchange(address, &old, &updated, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        updated = change(old);
    return old;
}

/// Sums that wrap around, as the GPU's do, where C++ leaves a signed overflow undefined.
inline int wrapping_add(int a, int b) {
    return static_cast<int>(static_cast<unsigned>(a) + static_cast<unsigned>(b));
}
inline int wrapping_subtract(int a, int b) {
    return static_cast<int>(static_cast<unsigned>(a) - static_cast<unsigned>(b));
}

} // namespace raystack::emulate

// NOLINTBEGIN(bugprone-macro-parentheses, readability-identifier-naming): T is a type, and the names are
// CUDA's
#define RS_EMULATE_ATOMIC(name, T, result)                                                                   \
    inline T name(T* address, T value) {                                                                     \
        return raystack::emulate::update_atomically(address,                                                 \
                                                    [value]([[maybe_unused]] T old) { return result; });     \
    }                                                                                                        \
    inline T name##_block(T* address, T value) {                                                             \
        return name(address, value);                                                                         \
    }                                                                                                        \
    inline T name##_system(T* address, T value) {                                                            \
        return name(address, value);                                                                         \
    }

#define RS_EMULATE_INTEGER_ATOMIC(name, result)                                                              \
    RS_EMULATE_ATOMIC(name, int, result)                                                                     \
    RS_EMULATE_ATOMIC(name, unsigned, result)                                                                \
    RS_EMULATE_ATOMIC(name, long long, result)                                                               \
    RS_EMULATE_ATOMIC(name, unsigned long long, result)

#define RS_EMULATE_CAS(name, T)                                                                              \
    inline T name(T* address, T compare, T value) {                                                          \
        return raystack::emulate::update_atomically(address,                                                 \
                                                    [=](T old) { return old == compare ? value : old; });    \
    }

#define RS_EMULATE_SCOPED_CAS(T)                                                                             \
    RS_EMULATE_CAS(atomicCAS, T) RS_EMULATE_CAS(atomicCAS_block, T) RS_EMULATE_CAS(atomicCAS_system, T)

RS_EMULATE_ATOMIC(atomicAdd, int, raystack::emulate::wrapping_add(old, value))
RS_EMULATE_ATOMIC(atomicAdd, unsigned, old + value)
RS_EMULATE_ATOMIC(atomicAdd, unsigned long long, old + value)
RS_EMULATE_ATOMIC(atomicAdd, float, old + value)
RS_EMULATE_ATOMIC(atomicAdd, double, old + value)
RS_EMULATE_ATOMIC(atomicSub, int, raystack::emulate::wrapping_subtract(old, value))
RS_EMULATE_ATOMIC(atomicSub, unsigned, old - value)
RS_EMULATE_ATOMIC(atomicExch, int, value)
RS_EMULATE_ATOMIC(atomicExch, unsigned, value)
RS_EMULATE_ATOMIC(atomicExch, unsigned long long, value)
RS_EMULATE_ATOMIC(atomicExch, float, value)
RS_EMULATE_ATOMIC(atomicInc, unsigned, old >= value ? 0 : old + 1)
RS_EMULATE_ATOMIC(atomicDec, unsigned, old == 0 || old > value ? value : old - 1)
RS_EMULATE_INTEGER_ATOMIC(atomicMin, value < old ? value : old)
RS_EMULATE_INTEGER_ATOMIC(atomicMax, value > old ? value : old)
RS_EMULATE_INTEGER_ATOMIC(atomicAnd, (old & value))
RS_EMULATE_INTEGER_ATOMIC(atomicOr, old | value)
RS_EMULATE_INTEGER_ATOMIC(atomicXor, old ^ value)
RS_EMULATE_SCOPED_CAS(int)
RS_EMULATE_SCOPED_CAS(unsigned)
RS_EMULATE_SCOPED_CAS(unsigned long long)
RS_EMULATE_CAS(atomicCAS, unsigned short)
// NOLINTEND(bugprone-macro-parentheses, readability-identifier-naming)

#undef RS_EMULATE_ATOMIC
#undef RS_EMULATE_INTEGER_ATOMIC
#undef RS_EMULATE_CAS
#undef RS_EMULATE_SCOPED_CAS
