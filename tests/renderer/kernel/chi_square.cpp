#include "renderer/kernel/chi_square.h"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

namespace raystack::test {
namespace {

constexpr int side = 32;
constexpr int draw_count = 200'000;
/// Pearson's statistic needs cells that are not nearly empty, so those below this are pooled.
constexpr double smallest_cell = 10;
constexpr double most_deviations = 4.3;
constexpr double circle = 2 * std::numbers::pi;

/// The density's integral over a cell, by a Kronecker lattice.
double chance_of(const Density<Vec2>& density, int column, int row, int points) {
    double sum = 0;
    for (int i = 0; i < points; ++i) {
        const double x = (i + 0.5) / points;
        const double y = 0.5 + i * std::numbers::phi;
        sum += density(
            {static_cast<float>((column + x) / side), static_cast<float>((row + y - std::floor(y)) / side)});
    }
    return sum / points / (side * side);
}

/// How many standard deviations the statistic is above its mean, after Wilson and Hilferty.
double deviations(double statistic, int freedom) {
    const double variance = 2.0 / (9 * freedom);
    return (std::cbrt(statistic / freedom) - 1 + variance) / std::sqrt(variance);
}

} // namespace

testing::AssertionResult follows_on_square(const Draw<Vec2>& draw, const Density<Vec2>& density) {
    Random random;
    std::vector<int> counts(std::size_t{side} * side);
    double drawn = 0;
    for (int i = 0; i < draw_count; ++i) {
        const std::optional<Vec2> point = draw(random);
        if (!point) continue;
        if (!(std::abs(point->x - 0.5F) < 0.5001F && std::abs(point->y - 0.5F) < 0.5001F))
            return testing::AssertionFailure() << point->x << ", " << point->y << " is outside the domain";
        const auto cell = [](float at) { return std::min(static_cast<int>(at * side), side - 1); };
        ++counts[cell(point->y) * side + cell(point->x)];
        ++drawn;
    }

    double statistic = 0;
    double total = 0;
    double pooled = 0;
    double pooled_excess = 0;
    int cells = 1;
    for (int cell = 0; cell < side * side; ++cell) {
        // Finer where more fell, which keeps the quadrature's error far below the counts' own noise.
        const double expected =
            draw_count * chance_of(density, cell % side, cell / side, 256 + 3 * counts[cell]);
        total += expected;
        if (expected < smallest_cell) {
            pooled += expected;
            pooled_excess += counts[cell] - expected;
        } else {
            statistic += std::pow(counts[cell] - expected, 2) / expected;
            ++cells;
        }
    }
    statistic += pooled_excess * pooled_excess / std::max(pooled, smallest_cell);

    const double quadrature_error = 1e-3 * total;
    if (!(std::abs(total - drawn) <=
          most_deviations * std::sqrt(drawn * (1 - drawn / draw_count)) + quadrature_error))
        return testing::AssertionFailure()
               << fmt::format("{} draws gave a point, where the density says {}", drawn, total);
    if (cells < 8) return testing::AssertionFailure() << "the density covers too few cells to be tested";
    if (deviations(statistic, cells) < most_deviations) return testing::AssertionSuccess();
    return testing::AssertionFailure() << fmt::format("chi-square is {} over {} cells", statistic, cells);
}

testing::AssertionResult follows_on_sphere(const Draw<Vec3>& draw, const Density<Vec3>& density,
                                           double height) {
    // By angle rather than by area, which would put a lobe about the axis into a single row of cells.
    const double widest = std::acos(1 - height);
    const auto flattened = [&](Random& random) -> std::optional<Vec2> {
        const std::optional<Vec3> w = draw(random);
        if (!w) return {};
        EXPECT_NEAR(length(*w), 1, 1e-5);
        return Vec2{static_cast<float>(std::atan2(std::hypot(w->x, w->y), w->z) / widest),
                    static_cast<float>(std::atan2(w->y, w->x) / circle + 0.5)};
    };
    return follows_on_square(flattened, [&](Vec2 point) {
        const auto down = static_cast<float>(point.x * widest);
        const auto around = static_cast<float>((point.y - 0.5) * circle);
        const float sine = std::sin(down);
        return density({sine * std::cos(around), sine * std::sin(around), std::cos(down)}) * sine * widest *
               circle;
    });
}

} // namespace raystack::test
