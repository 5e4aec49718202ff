#include "find/paired_test.h"

#include <boost/math/distributions/students_t.hpp>

#include <cmath>

namespace raystack {

PairedSums& PairedSums::operator+=(const PairedSums& other) {
    pixels += other.pixels;
    for (int channel = 0; channel < 3; ++channel) {
        reference[channel] += other.reference[channel];
        for (int batch = 0; batch < bias_batches; ++batch) gaps[batch][channel] += other.gaps[batch][channel];
    }
    return *this;
}

// An event that is expected n times fails to happen with a chance of exp(-n).
PairedTest::PairedTest(int batches, const Spikes& spikes, double risk)
    : batches_(batches), spikes_(spikes),
      critical_t_(-boost::math::quantile(boost::math::students_t(batches - 1), risk / 2)),
      missing_spikes_(-std::log(risk / 2)) {}

PairedMeans PairedTest::operator()(const PairedSums& sums, int channel) const {
    const auto pixels = static_cast<double>(sums.pixels);
    const double draws = pixels * batches_;
    PairedMeans means{sums.reference[channel] / draws};
    for (int batch = 0; batch < batches_; ++batch) means.gap += sums.gaps[batch][channel];
    means.gap /= draws;

    double squares = 0;
    for (int batch = 0; batch < batches_; ++batch)
        squares += std::pow(sums.gaps[batch][channel] / pixels - means.gap, 2);
    means.error = std::sqrt(squares / (batches_ - 1) / batches_);
    means.below = critical_t_ * means.error + missing_spikes_ * spikes_.up[channel] / draws;
    means.above = critical_t_ * means.error + missing_spikes_ * spikes_.down[channel] / draws;
    return means;
}

} // namespace raystack
