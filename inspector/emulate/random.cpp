// XORWOW's seeding and skipping ahead, and normal deviates.
#include <curand_kernel.h>

#include <algorithm>
#include <array>
#include <vector>

namespace {

constexpr int words = 5;
constexpr int nibbles = words * 8;
constexpr int subsequence_log2 = 67;

using Register = std::array<unsigned, words>;

void mix_in(Register& sum, const Register& term) {
    for (int i = 0; i < words; ++i) sum[i] ^= term[i];
}

/// Some number of steps of the shift register. That is linear over GF(2), so it is held as its result for
/// each value of each four bits.
class Jump {
public:
    template <class Steps>
    explicit Jump(Steps steps) {
        for (int nibble = 0; nibble < nibbles; ++nibble) {
            auto& results = results_[nibble];
            for (int bit = 0; bit < 4; ++bit) {
                Register unit{};
                unit[nibble / 8] = 1U << (nibble % 8 * 4 + bit);
                const Register column = steps(unit);
                for (int lower = 0; lower < 1 << bit; ++lower) {
                    results[1 << bit | lower] = results[lower];
                    mix_in(results[1 << bit | lower], column);
                }
            }
        }
    }

    Register operator()(const Register& from) const {
        Register to{};
        for (int nibble = 0; nibble < nibbles; ++nibble)
            mix_in(to, results_[nibble][from[nibble / 8] >> nibble % 8 * 4 & 15]);
        return to;
    }

private:
    std::array<std::array<Register, 16>, nibbles> results_{};
};

/// Element i takes 2^i steps.
std::vector<Jump> jumps_by_squaring() {
    std::vector<Jump> jumps;
    jumps.reserve(subsequence_log2 + 64);
    jumps.emplace_back([](Register state) {
        raystack::emulate::xorshift(state.data());
        return state;
    });
    while (jumps.size() < subsequence_log2 + 64)
        jumps.emplace_back([&half = jumps.back()](const Register& state) { return half(half(state)); });
    return jumps;
}

/// Takes count * 2^log2 steps.
void advance(curandState* state, unsigned long long count, int log2) {
    if (count == 0) return;
    static const std::vector<Jump> jumps = jumps_by_squaring();
    Register shifted;
    std::copy_n(state->v, words, shifted.begin());
    for (; count != 0; count &= count - 1) shifted = jumps[log2 + __builtin_ctzll(count)](shifted);
    std::copy_n(shifted.begin(), words, state->v);
}

template <class Real, class Pair>
Real one_of_pair(curandState* state, int& has_spare, Real& spare, Pair (*draw)(curandState*)) {
    has_spare = has_spare == 0 ? 1 : 0;
    if (has_spare == 0) return spare;
    const Pair pair = draw(state);
    spare = pair.y;
    return pair.x;
}

} // namespace

void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 curandState* state) {
    // Marsaglia's starting state, perturbed by each half of the seed. The constants define cuRAND's sequence.
    const unsigned low = (static_cast<unsigned>(seed) ^ 0xaad26b49U) * 1099087573U;
    const unsigned high = (static_cast<unsigned>(seed >> 32) ^ 0xf7dcefddU) * 2591861531U;
    *state = {6615241 + low + high,
              {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
              0,
              0,
              0,
              0};
    skipahead_sequence(subsequence, state);
    skipahead(offset, state);
}

void skipahead(unsigned long long draws, curandState* state) {
    advance(state, draws, 0);
    state->d += raystack::emulate::weyl_step * static_cast<unsigned>(draws);
}

// The counter has a period of 2^32, so a whole subsequence leaves it where it was.
void skipahead_sequence(unsigned long long subsequences, curandState* state) {
    advance(state, subsequences, subsequence_log2);
}

// Box and Muller's transform.
float2 curand_normal2(curandState* state) {
    const float radius = std::sqrt(-2 * std::log(curand_uniform(state)));
    constexpr float step = static_cast<float>(2 * M_PI) * 0x1p-32F;
    const float angle = std::fma(static_cast<float>(curand(state)), step, step / 2);
    return {radius * std::sin(angle), radius * std::cos(angle)};
}

double2 curand_normal2_double(curandState* state) {
    const double radius = std::sqrt(-2 * std::log(curand_uniform_double(state)));
    const double half_turns = 2 * curand_uniform_double(state);
    return {radius * sinpi(half_turns), radius * cospi(half_turns)};
}

float curand_normal(curandState* state) {
    return one_of_pair(state, state->boxmuller_flag, state->boxmuller_extra, curand_normal2);
}
double curand_normal_double(curandState* state) {
    return one_of_pair(state, state->boxmuller_flag_double, state->boxmuller_extra_double,
                       curand_normal2_double);
}
