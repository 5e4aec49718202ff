#pragma once

namespace raystack {

/// IEC 61966-2-1. The power 2.4 is taken by Newton's method, since hosts' `pow` functions differ.
/// It is exact to a float for codes up to 2.
inline float srgb_to_linear(double code) {
    if (code <= 0.04045) return static_cast<float>(code / 12.92);
    const double base = (code + 0.055) / 1.055;
    const double squared = base * base;
    double fifth_root = 1;
    for (int step = 0; step < 16; ++step)
        fifth_root = (4 * fifth_root + squared / (fifth_root * fifth_root * fifth_root * fifth_root)) / 5;
    return static_cast<float>(squared * fifth_root);
}

} // namespace raystack
