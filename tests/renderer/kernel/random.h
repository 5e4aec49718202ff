#pragma once

#include <raystack/math/vector.h>

#include <cmath>
#include <random>

namespace raystack::test {

/// The same numbers on every run and with every standard library, and none of them the renderer's.
class Random {
public:
    float next() { return static_cast<float>(engine_() >> 8) * 0x1p-24F; }
    Vec2 pair() { return {next(), next()}; }
    /// In the cube from -1 to 1.
    Vec3 point() { return Vec3{next(), next(), next()} * 2 - splat(1); }

    Vec3 direction() {
        const float z = 1 - 2 * next();
        const float angle = 2 * pi * next();
        const float radius = std::sqrt(1 - z * z);
        return {radius * std::cos(angle), radius * std::sin(angle), z};
    }

private:
    std::mt19937 engine_{1}; // NOLINT(bugprone-random-generator-seed): a test must repeat
};

} // namespace raystack::test
