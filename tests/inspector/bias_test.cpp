#include "find/bias.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

namespace raystack::test {
namespace {

constexpr int frame_side = 32;

/// Against a reference that is 1 everywhere.
BiasReport judged(const std::function<Float3(Pixel, int batch)>& subject, double tolerance = 0) {
    BiasTest test(frame_side, frame_side, {0, 0, frame_side, frame_side});
    const std::vector<Float3> ones(std::size_t{frame_side} * frame_side, {1, 1, 1});
    for (int batch = 0; batch < bias_batches; ++batch) {
        std::vector<Float3> frame;
        frame.reserve(ones.size());
        for (int index = 0; index < std::ssize(ones); ++index)
            frame.push_back(subject({index % frame_side, index / frame_side}, batch));
        test.add(frame, ones);
    }
    return test.report(tolerance);
}

Float3 grey_of(float value) {
    return {value, value, value};
}

// The gaps 1 to 5 have a mean of 3 and a variance of 2.5. Tables give t = 2.776445 for 4 degrees of freedom.
TEST(PairedTest, HasStudentsMarginsAndRoomForMissingSpikes) {
    PairedSums sums{.pixels = 2, .reference = {70}};
    for (int batch = 0; batch < 5; ++batch) sums.gaps[batch][0] = 2 * (batch + 1);
    const PairedMeans means = PairedTest(5, {.up = {8}}, 0.05)(sums, 0);
    EXPECT_DOUBLE_EQ(means.reference, 7);
    EXPECT_DOUBLE_EQ(means.gap, 3);
    EXPECT_DOUBLE_EQ(means.error, std::sqrt(2.5 / 5));
    EXPECT_NEAR(means.above, 2.776445 * means.error, 1e-6);
    EXPECT_NEAR(means.below - means.above, std::log(40) * 8 / 10, 1e-12);
}

// At a chance of 1 in 1,000, three of five 4x4 tiles are black in every batch.
TEST(Bias, NoiseIsNoBiasHoweverRareTheBrightSamples) {
    for (const double chance : {0.5, 0.02, 0.001}) {
        for (unsigned seed = 0; seed < 20; ++seed) {
            std::mt19937 random(seed);
            std::bernoulli_distribution bright(chance);
            const BiasReport report = judged(
                [&](Pixel, int) { return grey_of(bright(random) ? static_cast<float>(1 / chance) : 0); });
            EXPECT_FALSE(report.biased()) << chance << ", " << seed;
            EXPECT_LT(report.low[0], 1);
            EXPECT_GT(report.high[0], 1);
        }
    }
}

TEST(Bias, ATintOnOneSquareIsFoundThereAlone) {
    std::mt19937 random(frame_side); // NOLINT(bugprone-random-generator-seed): the same numbers in every run
    std::normal_distribution<float> noise(1, 0.02F);
    const auto tinted = [&](Pixel pixel, int) {
        const bool inside = pixel.x >= 12 && pixel.x < 20 && pixel.y >= 4 && pixel.y < 16;
        return Float3{noise(random), noise(random) * (inside ? 0.95F : 1), noise(random)};
    };
    const BiasReport report = judged(tinted);
    ASSERT_EQ(report.regions.size(), 1U);
    const BiasedRegion& region = report.regions.front();
    EXPECT_EQ(region.bounds, (PixelArea{12, 4, 8, 12}));
    EXPECT_EQ(region.channel, 1);
    EXPECT_NEAR(region.ratio()[1], 0.95, 0.002);
    EXPECT_NEAR(region.sigmas, 0.05 / (0.019 / std::sqrt(96 * bias_batches)), 60);
    EXPECT_EQ(std::ranges::count(report.map.present, 1), 96);
    EXPECT_NEAR(report.frame.ratio()[1], 1 - 0.05 * 96 / 1024, 0.0005);
    EXPECT_FALSE(judged(tinted, 0.06).biased());
}

TEST(Bias, TheStatedSensitivityIsWhereItStartsToShow) {
    const auto with_gain = [](float gain) {
        std::mt19937 random(frame_side); // NOLINT(bugprone-random-generator-seed)
        std::uniform_real_distribution<float> noise(0, 2);
        return judged([&](Pixel, int) { return grey_of(gain * noise(random)); });
    };
    const float least = with_gain(1).least_bias;
    EXPECT_NEAR(least, 4.5 * std::sqrt(1.0 / 3 / 1024 / bias_batches), 0.006); // t is about 4.5
    EXPECT_TRUE(with_gain(1 + 2 * least).biased());
    EXPECT_FALSE(with_gain(1 + least / 4).biased());
}

TEST(Bias, RoundingPassesAndOneNanDoesNot) {
    EXPECT_FALSE(judged([](Pixel, int) { return grey_of(1.00001F); }).biased());
    const BiasReport report = judged(
        [](Pixel pixel, int batch) { return grey_of(pixel == Pixel{5, 9} && batch == 7 ? NAN : 1); }, 100);
    ASSERT_EQ(report.regions.size(), 1U);
    EXPECT_FALSE(report.regions.front().finite);
    EXPECT_EQ(report.regions.front().pixel, (Pixel{5, 9}));
}

} // namespace
} // namespace raystack::test
