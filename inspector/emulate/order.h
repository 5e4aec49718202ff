// Which block or thread goes next.
#pragma once

#include <raystack/emulate/launch.h>

#include <cstdint>

namespace raystack::emulate {

/// A permutation of [0, count) that needs no table. `key` picks one of many.
inline std::uint64_t shuffled(std::uint64_t index, std::uint64_t count, std::uint64_t key) {
    if (count < 2) return index;
    const int bits = 64 - __builtin_clzll(count - 1);
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - bits);
    constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
    // Each step permutes the numbers of that many bits; repeating them walks a cycle back into the range.
    do {
        for (std::uint64_t round = 1; round <= 3; ++round) {
            index = (index * golden + ((key * 3 + round) * golden >> 32)) & mask;
            index ^= index >> (bits + 1) / 2;
        }
    } while (index >= count);
    return index;
}

/// The linear index of the one, out of `count`, that goes at `turn`.
inline std::uint64_t in_order(Order order, std::uint64_t turn, std::uint64_t count, std::uint64_t key) {
    if (order == Order::Backward) return count - 1 - turn;
    return order == Order::Shuffled ? shuffled(turn, count, key) : turn;
}

inline std::uint64_t volume(dim3 size) {
    return std::uint64_t{size.x} * size.y * size.z;
}

inline uint3 position_in(dim3 size, std::uint64_t index) {
    return {static_cast<unsigned>(index % size.x), static_cast<unsigned>(index / size.x % size.y),
            static_cast<unsigned>(index / size.x / size.y)};
}

} // namespace raystack::emulate
