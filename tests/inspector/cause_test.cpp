#include "inspector/recorder.h"

#include "find/changes.h"

#include <gtest/gtest.h>

#include <cmath>

namespace raystack::test {
namespace {

/// Of a kernel that is given 1 on side A, and the next float on side B.
Cause cause_in(const std::function<void(float)>& kernel) {
    const auto run = [&](float x) {
        return record([&] {
            RS_WATCH(x);
            kernel(x);
        });
    };
    Cause cause;
    find_cause(run(1), run(std::nextafter(1.0F, 2.0F)), cause);
    return cause;
}

TEST(Cause, IsRoundingWhileNothingElseHappens) {
    const Cause cause = cause_in([](float x) { RS_WATCH_AS("position", Point{3, x - 1, 2 * x}); });
    EXPECT_EQ(cause.kind, Cause::Kind::Rounding);
    EXPECT_EQ(cause.what, "x is rounded differently");
    EXPECT_EQ(cause.first->ulps, 1);
}

TEST(Cause, IsTheJumpOfABranchThatNothingWatches) {
    const Cause cause = cause_in([](float x) {
        RS_WATCH_AS("doubled", 2 * x);
        RS_WATCH_AS("shade", x > 1 ? 0.5F : 1);
        RS_WATCH_AS("later", x > 1);
    });
    EXPECT_EQ(cause.what, "shade jumps");
    EXPECT_EQ(cause.b, "0.5");
    EXPECT_EQ(cause.first->a.site.name, "x");
    EXPECT_EQ(cause.last->a.site.name, "doubled");
}

TEST(Cause, IsAnIntegerThatDiffersOrTheLastStepThatBothTook) {
    EXPECT_EQ(cause_in([](float x) { RS_WATCH_AS("cell", static_cast<int>(std::ceil(x))); }).what,
              "cell differs");
    const Cause cause = cause_in([](float x) {
        RS_WATCH_AS("limit", 1.0F);
        if (x > 1) RS_END("too far");
    });
    EXPECT_EQ(cause.kind, Cause::Kind::Branch);
    EXPECT_EQ(cause.what, "they part after limit");
    EXPECT_EQ(cause.a, "ended");
}

TEST(Cause, IsSoughtInTheSampleThatMovedMost) {
    const auto results = [](std::array<float, 4> values) {
        return record(
            probe::Mode::Capturing, [&](Pixel, int sample) { RS_RESULT(Point{values.at(sample), 0, 0}); }, 4);
    };
    Cause cause;
    rank_samples(results({1, 1, 1, NAN}), results({1, 1.001F, 3, NAN}), cause);
    EXPECT_EQ(cause.first_sample, 1);
    EXPECT_EQ(cause.sample, 2);
    EXPECT_EQ(cause.differing_samples, 2);
}

TEST(Changes, AreSharesOfTheBrighterPixel) {
    const std::vector<Float3> a{{1, 2, 4}, {1, 1, 1}, {NAN, 0, 0}, {1, 1, 1}, {0, 0, 0}};
    const std::vector<Float3> b{{2, 2, 4}, {1, 1, 1 - 0x1p-24F}, {NAN, 0, 0}, {NAN, 1, 1}, {0, 0, 0}};
    const Changes changes = changes_between(a, b, 5, 1);
    EXPECT_EQ(changes.changed, 3U);
    EXPECT_EQ(changes.beyond_rounding, 2U);
    EXPECT_EQ(changes.map.values[0][0], 0.25F);
    EXPECT_EQ(most_changed(changes.map, 9), (std::vector<Pixel>{{3, 0}, {0, 0}, {1, 0}}));
}

} // namespace
} // namespace raystack::test
