#pragma once

#include <numeric>
#include <span>
#include <vector>

namespace raystack {

/// Appends the weights.size() + 1 entries that `sample_cdf` takes, and returns the weights' sum. If that
/// is zero, they count as equal.
inline double append_cdf(std::vector<float>& cdf, std::span<const double> weights) {
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    double sum = 0;
    cdf.push_back(0);
    for (const double weight : weights) {
        sum += total > 0 ? weight : 1;
        cdf.push_back(static_cast<float>(sum / (total > 0 ? total : static_cast<double>(weights.size()))));
    }
    return total;
}

} // namespace raystack
