#include "render/pace.h"

#include <algorithm>
#include <cmath>

namespace raystack {

int Pace::divisor(std::uint64_t traced, std::uint64_t delivered) const {
    const double seconds =
        static_cast<double>(traced) * seconds_per_pixel_ + static_cast<double>(delivered) * delivery_;
    const double coarsest = std::floor(std::sqrt(static_cast<double>(delivered) / fewest_pixels));
    return static_cast<int>(std::max(std::min(std::ceil(std::sqrt(seconds / budget_)), coarsest), 1.0));
}

std::uint64_t Pace::pixels_in(double seconds) const {
    return static_cast<std::uint64_t>(seconds / seconds_per_pixel_);
}

void Pace::report(std::uint64_t traced, double seconds) {
    // A running geometric mean, which one stall does not throw far.
    const double latest = std::max(seconds, 1e-6) / static_cast<double>(traced);
    seconds_per_pixel_ = measured_ ? std::sqrt(seconds_per_pixel_ * latest) : latest;
    measured_ = true;
}

} // namespace raystack
