#pragma once

#include <cstdint>

namespace raystack {

/// A side of an image, made that many times coarser.
inline int divided(int side, int divisor) {
    return (side - 1) / divisor + 1;
}

/// Learns what a pixel costs, and says how coarse an image must be to arrive in time.
class Pace {
public:
    /// No image is made coarser than this, however slow it is.
    static constexpr std::uint64_t fewest_pixels = 4096;

    /// Both are in seconds: for an image in all, and for taking one pixel from the worker to the screen.
    Pace(double budget, double delivery) : budget_(budget), delivery_(delivery) {}

    double budget() const { return budget_; }

    /// What to divide each side by, for an image of which only some pixels need be traced.
    int divisor(std::uint64_t traced, std::uint64_t delivered) const;

    /// How many pixels can be traced in that time.
    std::uint64_t pixels_in(double seconds) const;

    void report(std::uint64_t traced, double seconds);

private:
    double budget_;
    double delivery_;
    double seconds_per_pixel_ = 2e-6; ///< until one is measured, a slow device's
    bool measured_ = false;
};

} // namespace raystack
