// Owen-scrambled Sobol points, after Burley, "Practical Hash-based Owen Scrambling" (JCGT 2020). Each draw
// takes Sobol's first two dimensions under a shuffle and scramble of its own, so draws are well spread
// over a pixel's samples, and independent of each other.
#pragma once

#include <raystack/math/vector.h>

namespace raystack::kernel {

/// A bijection in which every input bit affects every output bit (the constants are Wellons's).
RS_DEVICE U32 hash(U32 x) {
    x = (x ^ (x >> 16)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return x ^ (x >> 16);
}

RS_DEVICE U32 reverse_bits(U32 x) {
#ifdef __CUDA_ARCH__
    return __brev(x);
#else
    x = __builtin_bswap32(x);
    x = (x & 0x0f0f0f0fU) << 4 | (x >> 4 & 0x0f0f0f0fU);
    x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
    return (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
#endif
}

/// In [0, 1), from the top 24 bits.
RS_DEVICE float unit_float(U32 bits) {
    return static_cast<float>(static_cast<int>(bits >> 8)) * 0x1p-24F;
}

/// Owen's scramble of a bit-reversed number: each bit is flipped by a function of the bits below it.
/// This is Laine and Karras's construction, with Vegdahl's constants.
RS_DEVICE U32 scramble_reversed(U32 x, U32 seed) {
    x ^= x * 0x3d20adeaU;
    x = (x + seed) * (seed >> 16 | 1U);
    x ^= x * 0x05526c56U;
    return x ^ x * 0x53a22864U;
}

/// Sobol's second dimension, bit-reversed. Its matrix is Pascal's triangle modulo 2, which factors into
/// one butterfly for each bit of the position.
RS_DEVICE U32 sobol_second_reversed(U32 index) {
    index ^= index >> 1 & 0x55555555U;
    index ^= index >> 2 & 0x33333333U;
    index ^= index >> 4 & 0x0f0f0f0fU;
    index ^= index >> 8 & 0x00ff00ffU;
    return index ^ index >> 16;
}

class Sampler {
public:
    RS_DEVICE Sampler(U32 x, U32 y, U32 sample, U32 seed)
        : reversed_sample_(reverse_bits(sample)), stream_(hash(hash(y << 16 | x) + hash(~seed))) {}

    RS_DEVICE float next() {
        const U32 seed = next_seed();
        return scrambled(shuffled_index(seed), hash(seed));
    }

    RS_DEVICE Vec2 next_pair() {
        const U32 seed = next_seed();
        const U32 index = shuffled_index(seed);
        return {scrambled(index, hash(seed)), scrambled(sobol_second_reversed(index), hash(~seed))};
    }

private:
    RS_DEVICE U32 next_seed() { return hash(stream_ += 0x9e3779b9U); }
    RS_DEVICE U32 shuffled_index(U32 seed) const {
        return reverse_bits(scramble_reversed(reversed_sample_, seed));
    }
    RS_DEVICE static float scrambled(U32 reversed, U32 seed) {
        return unit_float(reverse_bits(scramble_reversed(reversed, seed)));
    }

    U32 reversed_sample_;
    U32 stream_;
};

} // namespace raystack::kernel
