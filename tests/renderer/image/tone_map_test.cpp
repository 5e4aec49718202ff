#include "image/tone_map.h"

#include <gtest/gtest.h>

#include <cmath>

namespace raystack {
namespace {

using Codes = std::vector<std::uint8_t>;

Codes shown(Color color, ToneMap tone_map, float exposure = 0) {
    return to_display({1, 1, {color}}, exposure, tone_map);
}

double srgb_code(double linear) {
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

double linear_of(std::uint8_t code) {
    return std::pow((code / 255.0 + 0.055) / 1.055, 2.4);
}

/// Runs of grey pixels, each a count and a value.
Image picture(std::initializer_list<std::pair<int, float>> runs) {
    Image image{0, 1, {}};
    for (const auto& [count, value] : runs) image.pixels.insert(image.pixels.end(), count, splat(value));
    image.width = static_cast<int>(image.pixels.size());
    return image;
}

TEST(ToneMap, NoneIsExposureClampAndSrgb) {
    for (int step = 0; step <= 5000; ++step) {
        const float value = square(static_cast<float>(step) / 5000);
        ASSERT_NEAR(shown(splat(value / 4), ToneMap::None, 2)[0], srgb_code(value), 0.53) << value;
    }
    EXPECT_EQ(shown({-1, 7, infinite()}, ToneMap::None), (Codes{0, 255, 255}));
}

TEST(ToneMap, ReinhardHalvesOne) {
    EXPECT_NEAR(shown(splat(1), ToneMap::Reinhard)[0], srgb_code(0.5), 0.53);
}

TEST(ToneMap, EveryCurveShowsNanAsMagentaAndInfinityAsWhite) {
    for (const ToneMap curve : {ToneMap::None, ToneMap::Reinhard, ToneMap::Filmic}) {
        EXPECT_EQ(shown({0, NAN, 0}, curve), (Codes{255, 0, 255}));
        EXPECT_EQ(shown(splat(infinite()), curve), (Codes{255, 255, 255}));
        EXPECT_EQ(shown(splat(0), curve, 500), (Codes{0, 0, 0}));
    }
}

TEST(ToneMap, FilmicKeepsMiddleGreyAndNeverDarkensWithMoreLight) {
    EXPECT_NEAR(shown(splat(0.18F), ToneMap::Filmic)[0], srgb_code(0.18), 0.53);
    Codes before{0, 0, 0};
    for (int step = -120; step <= 120; ++step) {
        const Codes now = shown({1, 0.4F, 0.05F}, ToneMap::Filmic, static_cast<float>(step) / 10);
        for (int channel = 0; channel < 3; ++channel) ASSERT_GE(now[channel], before[channel]) << step;
        before = now;
    }
    EXPECT_EQ(before, (Codes{255, 255, 255}));
}

TEST(ToneMap, FilmicKeepsHue) {
    for (const float exposure : {-1.0F, 0.0F, 1.0F, 2.0F}) {
        const Codes codes = shown({1, 0.4F, 0.2F}, ToneMap::Filmic, exposure);
        const double low = linear_of(codes[2]);
        EXPECT_NEAR((linear_of(codes[1]) - low) / (linear_of(codes[0]) - low), 0.2 / 0.8, 0.02) << exposure;
    }
}

TEST(AutomaticExposure, LeavesOrdinaryPicturesAlone) {
    EXPECT_EQ(automatic_exposure(picture({{60, 0.1F}, {38, 0.35F}, {2, 15}})), 0) << "a room with its lamp";
    EXPECT_EQ(automatic_exposure(picture({{95, 0.9F}, {5, 0.2F}})), 0) << "a small model under a sky";
    EXPECT_EQ(automatic_exposure(picture({{9, 0}, {1, NAN}, {1, infinite()}})), 0) << "nothing to meter";
}

TEST(AutomaticExposure, BringsALampLitModelIntoRangeHoweverSmallItIs) {
    const float facing = 0.8F * 10870 / (pi * 4 * 4);
    for (const float value : {facing, facing * 1e-6F}) {
        const float stops = automatic_exposure(picture({{9000, 0}, {50, value / 4}, {50, value}}));
        EXPECT_NEAR(value * std::exp2(stops), 0.6, 0.02);
    }
}

TEST(AutomaticExposure, LetsALargeLampBurnOut) {
    const float stops = automatic_exposure(picture({{80, 100}, {20, 1e6F}}));
    EXPECT_GT(100 * std::exp2(stops), 0.03);
}

} // namespace
} // namespace raystack
