// Whether two estimators, run in pairs of batches, have the same mean over some pixels.
#pragma once

#include <array>
#include <cstdint>

namespace raystack {

/// Batches are independent of each other. The two sides of one share their random numbers, so that whatever
/// they have in common cancels.
constexpr int bias_batches = 32;

using PerChannel = std::array<double, 3>;

/// Sums over some pixels.
struct PairedSums {
    std::uint64_t pixels = 0;
    PerChannel reference{};                      ///< over all batches
    std::array<PerChannel, bias_batches> gaps{}; ///< in each batch: the subject less the reference

    PairedSums& operator+=(const PairedSums& other);
};

/// The largest gaps that any one pixel of the frame had in any one batch, either way. Neither is negative.
struct Spikes {
    PerChannel up{}, down{};
};

/// One channel's outcome, in the units of a pixel's value.
struct PairedMeans {
    double reference = 0;
    double gap = 0;
    double error = 0; ///< the gap's standard error
    /// How far below and above the true gap chance alone could have put it.
    double below = 0, above = 0;
};

/// Student's paired test. That alone fails where a rare, bright sample has not come up yet, since the
/// batches then agree on a wrong mean. So, as in Bernstein's inequality, the margins also allow for as many
/// spikes as could be missing by chance.
class PairedTest {
public:
    /// `risk` is the chance that a gap falls outside its margins. There must be at least two batches.
    PairedTest(int batches, const Spikes& spikes, double risk);

    PairedMeans operator()(const PairedSums& sums, int channel) const;

private:
    int batches_;
    Spikes spikes_;
    double critical_t_;
    double missing_spikes_;
};

} // namespace raystack
