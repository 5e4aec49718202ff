// From bits to directions: trigonometry, the sampler and the warps.
#include "renderer/kernel/chi_square.h"

#include <raystack/kernel/microfacet.h>
#include <raystack/kernel/sampler.h>
#include <raystack/math/exponential.h>

#include <algorithm>
#include <numbers>
#include <set>

namespace raystack::test {
namespace {

constexpr double turn = 2 * std::numbers::pi;

double ulps(float value, double exact) {
    return std::abs(value - exact) / std::ldexp(1.0, std::ilogb(exact) - 23);
}

TEST(Trigonometry, SineAndCosineAreWithinThreeUlpsAndExactAtQuarterTurns) {
    Random random;
    double worst = 0;
    for (int i = 0; i < 1'000'000; ++i) {
        const float turns = std::ldexp(random.next() - 0.5F, 4 - i % 16);
        if (4 * turns == std::round(4 * turns)) continue;
        const auto [sine, cosine] = sine_cosine(turns);
        worst = std::max({worst, ulps(sine, std::sin(turn * turns)), ulps(cosine, std::cos(turn * turns))});
    }
    EXPECT_LE(worst, 3);
    for (int quarter = -8; quarter <= 8; ++quarter) {
        const auto [sine, cosine] = sine_cosine(static_cast<float>(quarter) / 4);
        EXPECT_EQ(sine, std::round(std::sin(turn * quarter / 4)));
        EXPECT_EQ(cosine, std::round(std::cos(turn * quarter / 4)));
    }
}

TEST(Trigonometry, AnglesAreWithinThreeUlps) {
    Random random;
    double worst = 0;
    for (int i = 0; i < 1'000'000; ++i) {
        const Vec3 point = random.direction();
        const float y = std::ldexp(point.y, i % 9 - 4);
        if (y != 0)
            worst = std::max(worst, ulps(angle_in_turns(y, point.x), std::atan2(double{y}, point.x) / turn));
    }
    EXPECT_LE(worst, 3);
    EXPECT_EQ(angle_in_turns(0, 0), 0);
    EXPECT_EQ(angle_in_turns(0, -2), 0.5F);
    EXPECT_EQ(angle_in_turns(-3, 0), -0.25F);
}

TEST(Exponentials, AreWithinAFewUlps) {
    Random random;
    double worst_exponential = 0, worst_logarithm = 0;
    for (int i = 0; i < 1'000'000; ++i) {
        const float x = std::ldexp(174 * random.next() - 87, -(i % 12));
        worst_exponential = std::max(worst_exponential, ulps(exponential(x), std::exp(double{x})));
        const float y = std::ldexp(1 + random.next(), i % 2 == 0 ? i % 253 - 126 : -(i / 2 % 2));
        if (y != 1) worst_logarithm = std::max(worst_logarithm, ulps(logarithm(y), std::log(double{y})));
    }
    EXPECT_LE(worst_exponential, 2);
    EXPECT_LE(worst_logarithm, 3);
    EXPECT_NEAR(raised(0.5F, 2.2F), std::pow(0.5, 2.2), 1e-7);
    EXPECT_EQ((Vec3{raised(0, 2), raised(0, 0), exponential(-infinite())}), (Vec3{0, 1, 0}));
    EXPECT_EQ((Vec3{logarithm(0), logarithm(1), exponential(89)}), (Vec3{-infinite(), 0, infinite()}));
    EXPECT_TRUE(is_nan(logarithm(-1)) && is_nan(exponential(logarithm(-1))));
}

TEST(Sampler, EveryDrawIsANetAtEachPowerOfTwo) {
    for (int bits = 0; bits <= 10; ++bits) {
        const U32 count = 1U << bits;
        std::vector<kernel::Sampler> samplers;
        samplers.reserve(count);
        for (U32 sample = 0; sample < count; ++sample) samplers.emplace_back(17, bits, sample, 5);
        for (int draw = 0; draw < 6; ++draw) {
            std::set<int> intervals;
            std::set<std::array<int, 3>> boxes;
            for (kernel::Sampler& sampler : samplers) {
                intervals.insert(static_cast<int>(std::ldexp(sampler.next(), bits)));
                const Vec2 u = sampler.next_pair();
                for (int across = 0; across <= bits; ++across)
                    boxes.insert({across, static_cast<int>(std::ldexp(u.x, across)),
                                  static_cast<int>(std::ldexp(u.y, bits - across))});
            }
            EXPECT_EQ(intervals.size(), count);
            EXPECT_EQ(boxes.size(), count * (bits + 1));
        }
    }
}

TEST(Sampler, PixelsSeedsAndDrawsAreIndependent) {
    const auto first = [](U32 x, U32 y, U32 seed) { return kernel::Sampler(x, y, 0, seed).next(); };
    const auto independent = [](auto pair_number) {
        U32 number = 0;
        return follows_on_square([&](Random&) { return pair_number(number++); }, [](Vec2) { return 1; });
    };
    EXPECT_TRUE(
        independent([&](U32 i) { return Vec2{first(i % 512, i / 512, 0), first(i % 512 + 1, i / 512, 0)}; }));
    EXPECT_TRUE(
        independent([&](U32 i) { return Vec2{first(i % 512, i / 512, 0), first(i % 512, i / 512 + 1, 0)}; }));
    EXPECT_TRUE(independent([&](U32 i) { return Vec2{first(3, 4, i), first(3, 4, i + 1)}; }));
    for (const U32 samples : {1U, 64U, 1U << 20}) {
        EXPECT_TRUE(independent([&](U32 i) {
            kernel::Sampler sampler(i / samples % 512, i / samples / 512, i % samples, 0);
            return Vec2{sampler.next_pair().x, sampler.next()};
        })) << samples;
    }
}

std::optional<Vec3> cosine_direction(Random& random) {
    return sample_cosine_hemisphere(random.pair());
}

TEST(ChiSquare, RejectsADensityOfTheWrongShapeOrScale) {
    EXPECT_FALSE(
        follows_on_sphere(cosine_direction, [](Vec3 w) { return 2.1 * std::pow(w.z, 1.1) / turn; }, 1));
    EXPECT_FALSE(follows_on_sphere(cosine_direction, [](Vec3 w) { return w.z * (1 + 0.1 * w.x) / pi; }, 1));
    EXPECT_FALSE(follows_on_sphere(cosine_direction, [](Vec3 w) { return 1.005 * w.z / pi; }, 1));
    EXPECT_FALSE(follows_on_sphere(cosine_direction, [](Vec3) { return NAN; }, 1));
}

TEST(Warps, Cosine) {
    EXPECT_TRUE(follows_on_sphere(cosine_direction, [](Vec3 w) { return w.z / pi; }, 1));
}

TEST(Warps, Disk) {
    EXPECT_TRUE(
        follows_on_square([](Random& random) { return (sample_disk(random.pair()) + Vec2{1, 1}) * 0.5F; },
                          [](Vec2 p) { return std::hypot(p.x - 0.5, p.y - 0.5) < 0.5 ? 4 / pi : 0; }));
}

TEST(Warps, Cap) {
    for (const float height : {1e-5F, 0.3F, 2.0F}) {
        EXPECT_TRUE(follows_on_sphere([&](Random& random) { return sample_cap(random.pair(), height); },
                                      [&](Vec3) { return 1 / (turn * height); }, height));
    }
}

TEST(Warps, Triangle) {
    const auto draw = [](Random& random) {
        const Vec3 weights = sample_triangle(random.pair());
        EXPECT_NEAR(weights.x + weights.y + weights.z, 1, 1e-6);
        return Vec2{weights.y, weights.z};
    };
    EXPECT_TRUE(follows_on_square(draw, [](Vec2 p) { return p.x + p.y < 1 ? 2 : 0; }));
}

TEST(Warps, CdfWithItsRemainder) {
    const std::array<float, 9> cdf = {0, 0, 0.125F, 0.5F, 0.5F, 0.53F, 0.9F, 1, 1};
    const auto chance_of = [&](int index) { return cdf.at(index + 1) - cdf.at(index); };
    const auto draw = [&](Random& random) {
        const CdfSample picked = sample_cdf(cdf.data(), 8, random.next());
        EXPECT_EQ(picked.chance, chance_of(picked.index));
        return Vec2{picked.remainder, (static_cast<float>(picked.index) + random.next()) / 8};
    };
    EXPECT_TRUE(follows_on_square(draw, [&](Vec2 p) { return 8 * chance_of(std::min(to_int(8 * p.y), 7)); }));
    EXPECT_EQ(sample_cdf(cdf.data(), 8, 0).index, 1);
    EXPECT_EQ(sample_cdf(cdf.data(), 8, almost_one).index, 6);
}

TEST(Warps, GgxVisibleNormals) {
    for (const float alpha : {0.1F, 0.5F, 1.0F}) {
        for (const float angle : {0.0F, 0.8F, 1.5F}) {
            const Vec3 wo = {0.6F * std::sin(angle), 0.8F * std::sin(angle), std::cos(angle)};
            const double masking = 2 / (1 + std::hypot(1, alpha * std::tan(angle)));
            const auto visible = [&](Vec3 h) {
                const double facets =
                    alpha * alpha / (pi * std::pow(h.z * h.z * (alpha * alpha - 1.0) + 1, 2));
                return masking * facets * std::max(dot(wo, h), 0.0F) / wo.z;
            };
            const auto draw = [&](Random& random) {
                return kernel::Ggx{alpha}.sample_visible(wo, random.pair());
            };
            EXPECT_TRUE(follows_on_sphere(draw, visible, 1)) << alpha << " at " << angle;
        }
    }
}

} // namespace
} // namespace raystack::test
