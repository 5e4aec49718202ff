#include "find/false_colour.h"
#include "find/near_miss.h"
#include "find/outliers.h"
#include "find/reference.h"
#include "report/find_report.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace raystack {

namespace {

Layer row_of(const std::vector<float>& numbers) {
    Layer layer = Layer::blank(static_cast<int>(numbers.size()), 1);
    for (int x = 0; const float number : numbers) layer.set({x++, 0}, Float3{number});
    return layer;
}

TEST(FalseColour, SpansTheFiniteValuesAndSetsTheRestApart) {
    Layer layer = row_of({2, 4, 6, NAN, INFINITY, 0});
    layer.present[5] = 0;
    const Legend legend = legend_for(layer, {});
    EXPECT_EQ(std::pair(legend.low, legend.high), std::pair(2.0F, 6.0F));
    EXPECT_THAT(false_colour(layer, legend), testing::ElementsAre(ramp(0), ramp(0.5F), ramp(1), nan_colour,
                                                                  infinite_colour, absent_colour));
}

TEST(FalseColour, TurnsLogarithmicPastThreeDecades) {
    const Layer layer = row_of({0.01F, 1, 100});
    const Legend legend = legend_for(layer, {});
    EXPECT_TRUE(legend.logarithmic);
    EXPECT_FLOAT_EQ(legend.position(1), 0.5F);
    EXPECT_FALSE(legend_for(layer, {}, false).logarithmic);
    EXPECT_FALSE(legend_for(row_of({0, 0}), {}, true).logarithmic);
}

TEST(FalseColour, TheRampGrowsLighter) {
    const auto lightness = [](const Srgb8& rgb) {
        return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
    };
    for (int step = 0; step < 20; ++step)
        EXPECT_LT(lightness(ramp(static_cast<float>(step) / 20)),
                  lightness(ramp(static_cast<float>(step + 1) / 20)));
}

TEST(Outliers, AreLonePixelsAndNotEdges) {
    std::vector<PixelSpread> pixels(400, {1, 2, 0.5F, 1, 2});
    for (std::size_t y = 0; y < 20; ++y) // a lamp on the right
        for (std::size_t x = 15; x < 20; ++x) pixels[y * 20 + x] = {50, 50, 50};
    pixels[3 * 20 + 4] = {2, 30, 0.5F, 7, 0};
    pixels[9 * 20 + 9] = {3, 90, 0.5F, 5, 0};
    pixels[15 * 20 + 2] = {0.2F, 1, 0, 0, 9};
    pixels[0] = {NAN, 1, 1};

    const std::vector<Outlier> outliers = find_outliers(20, 20, pixels, 10);
    ASSERT_EQ(outliers.size(), 3U);
    const auto brief = [&](int rank) {
        return std::tuple(outliers[rank].pixel, outliers[rank].sample, outliers[rank].bright,
                          outliers[rank].severity);
    };
    EXPECT_EQ(brief(0), std::tuple(Pixel{9, 9}, 5, true, 90.0F));
    EXPECT_EQ(brief(1), std::tuple(Pixel{4, 3}, 7, true, 30.0F));
    EXPECT_EQ(brief(2), std::tuple(Pixel{2, 15}, 9, false, 5.0F));
    EXPECT_EQ(suggested_clamp(outliers), 10);
}

TEST(Reference, RanksNanFirstAndKeepsItsWorstApart) {
    const Raster black{12, 1, false, std::vector<std::array<float, 4>>(12)};
    Raster picture = black;
    picture.pixels[0] = {0, 3, 1, 0};
    picture.pixels[1] = {0, 0, -4, 0};
    picture.pixels[9] = {NAN, 1, 0, 0};
    const DifferenceSummary summary = summarise(difference_layer(picture, black), 5);
    EXPECT_EQ(summary.differing, 3U);
    EXPECT_DOUBLE_EQ(summary.root_mean_square, std::sqrt(25.0 / 12));
    EXPECT_THAT(summary.worst, testing::ElementsAre(Pixel{9, 0}, Pixel{1, 0}));
}

RC_GTEST_PROP(NearMisses, NoPointOfAnEdgeIsNearerThanTheGap, ()) {
    const auto point = [] {
        const auto number = [] {
            return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-40, 41))) / 8;
        };
        return Float3{number(), number(), number()};
    };
    const std::array corners = {point(), point(), point()};
    const MissedRay ray{point(), point()};
    RC_PRE(ray.direction != Float3{});
    const NearMiss miss = miss_triangle(ray, corners);
    RC_PRE(miss.verdict == NearMiss::Verdict::Beside);

    double least = INFINITY;
    constexpr int steps = 200;
    for (int edge = 0; edge < 3; ++edge) {
        for (int step = 0; step <= steps; ++step) {
            std::array<double, 3> offset{};
            double along = 0, squared = 0, distance = 0;
            for (int i = 0; i < 3; ++i) {
                offset[i] = std::lerp(double{corners[edge][i]}, double{corners[(edge + 1) % 3][i]},
                                      1.0 * step / steps) -
                            ray.origin[i];
                along += offset[i] * ray.direction[i];
                squared += double{ray.direction[i]} * ray.direction[i];
            }
            for (int i = 0; i < 3; ++i)
                distance += std::pow(offset[i] - std::max(along / squared, 0.0) * ray.direction[i], 2);
            least = std::min(least, std::sqrt(distance));
        }
    }
    RC_ASSERT(miss.gap <= least + 1e-5);
    RC_ASSERT(miss.gap >= least - 0.05); // half a step along the longest edge
}

TEST(NearMisses, ABackdropIsListedSphereBySphere) {
    const Backdrop backdrop{.spheres = {{0, 0, -5, 1}, {3, 0, -5, 1}}};
    const MissedRay ray{.direction = {0, 0, -2}, .t_hit = 2.0F};
    const std::vector<NearMiss> misses = near_misses(ray, backdrop);
    ASSERT_EQ(misses.size(), 2U);
    EXPECT_EQ(explain(misses[0], ray), "The ray did hit sphere 0, at t = 2.");
    EXPECT_EQ(explain(misses[1], ray), "The ray passes 2 from sphere 1, at t = 2.5.");
}

TEST(Lanes, AreListedInRuns) {
    EXPECT_EQ(list_lanes(0x8000050FU), "0-3, 8, 10, 31");
    EXPECT_EQ(list_lanes(~0U), "0-31");
}

} // namespace

} // namespace raystack
