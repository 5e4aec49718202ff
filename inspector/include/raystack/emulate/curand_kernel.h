// cuRAND's default generator, Marsaglia's XORWOW ("Xorshift RNGs", 2003), with cuRAND's sequence.
#pragma once

#include "cuda_runtime.h"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's
/// Laid out as cuRAND's is.
struct curandStateXORWOW {
    unsigned d;    // the Weyl counter
    unsigned v[5]; // the shift register
    int boxmuller_flag;
    int boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};
using curandStateXORWOW_t = curandStateXORWOW;
using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

/// Subsequences start 2^67 draws apart.
void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 curandState* state);
void skipahead(unsigned long long draws, curandState* state);
void skipahead_sequence(unsigned long long subsequences, curandState* state);

namespace raystack::emulate {

inline constexpr unsigned weyl_step = 362437;

inline void xorshift(unsigned* words) {
    const unsigned oldest = words[0] ^ words[0] >> 2;
    const unsigned newest = words[4];
    for (int i = 0; i < 4; ++i) words[i] = words[i + 1];
    words[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
}

} // namespace raystack::emulate

inline unsigned curand(curandState* state) {
    raystack::emulate::xorshift(state->v);
    state->d += raystack::emulate::weyl_step;
    return state->v[4] + state->d;
}

/// In (0, 1].
inline float curand_uniform(curandState* state) {
    return static_cast<float>(curand(state)) * 0x1p-32F + 0x1p-33F;
}

/// In (0, 1], from two draws.
inline double curand_uniform_double(curandState* state) {
    const unsigned long long low = curand(state);
    const unsigned long long high = curand(state);
    return static_cast<double>(low ^ high << 21) * 0x1p-53 + 0x1p-54;
}

float2 curand_normal2(curandState* state);
double2 curand_normal2_double(curandState* state);

/// Every other call returns the second of the pair that the call before it made.
float curand_normal(curandState* state);
double curand_normal_double(curandState* state);
