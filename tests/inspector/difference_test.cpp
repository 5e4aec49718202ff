#include "inspector/recorder.h"

#include "analysis/closeness.h"
#include "report/difference_report.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace raystack::test {
namespace {

using testing::HasSubstr;

Capture doubling(int turns, int wrong_turn = 0) {
    return record([=] {
        float x = 4;
        for (int turn = 1; turn <= turns; ++turn) {
            RS_SCOPE("turn");
            x = turn == wrong_turn ? std::nextafter(2 * x, INFINITY) : 2 * x;
            RS_WATCH(x);
        }
        RS_WATCH_AS("answer", x);
    });
}

TEST(Closeness, CountsUlpsAcrossZeroAndTreatsNansAlike) {
    const float tiny = std::numeric_limits<float>::denorm_min();
    EXPECT_EQ(ulps_between(1.0F, 2.0F), 1U << 23);
    EXPECT_EQ(ulps_between(2.0, 1.0), std::uint64_t{1} << 52);
    EXPECT_EQ(ulps_between(-tiny, 2 * tiny), 3);
    EXPECT_EQ(ulps_between(1.0F, INFINITY), std::nullopt);
    EXPECT_EQ(ulps_between(std::int64_t{1}, std::int64_t{2}), std::nullopt);
    EXPECT_TRUE(agree(NAN, -NAN, 0));
    EXPECT_FALSE(agree(NAN, 1.0F, 1e30));
    EXPECT_FALSE(agree(0.0F, -0.0F, 0));
    EXPECT_TRUE(agree(0.0F, -0.0F, 1e-30));
    EXPECT_FALSE(agree(std::int64_t{1}, std::int64_t{2}, 5));
    EXPECT_FALSE(agree(std::int64_t{-1}, UINT64_MAX, 0));
}

TEST(Difference, NamesTheTurnWhereAValueFirstDiffers) {
    const CaptureDifference difference = compare_captures(doubling(100), doubling(100, 50));
    ASSERT_TRUE(difference.first);
    EXPECT_EQ(difference.first->step.turn, 50);
    EXPECT_EQ(difference.first->step.scope, "turn");
    EXPECT_EQ(difference.first->a.components[0], Scalar(std::ldexp(4.0F, 50)));
    EXPECT_EQ(difference.first->ulps, 1);
    EXPECT_EQ(difference.differing, 51 + 1);
    EXPECT_FALSE(difference.branch);
    EXPECT_THAT(text_report(difference, {}), HasSubstr("... 41 more")); // turns 3 to 43
    EXPECT_TRUE(compare_captures(doubling(3), doubling(3, 1), {.tolerance = 1e-5}).equal());
}

TEST(Difference, ALoopThatLeftEarlyIsABranchAndWhatFollowsIsStillCompared) {
    const CaptureDifference difference = compare_captures(doubling(1), doubling(16));
    ASSERT_TRUE(difference.branch && difference.branch->loop && difference.first);
    EXPECT_TRUE(difference.branch_is_earlier);
    EXPECT_EQ(difference.branch->loop->a, 1);
    EXPECT_EQ(difference.branch->loop->b, 16);
    EXPECT_EQ(difference.branch->turns.size(), 16);
    const Json first = json_report(difference).at("first");
    EXPECT_EQ(first.at("name"), "answer");
    EXPECT_EQ(first.at("b"), 4 << 16);
}

TEST(Difference, ALoopThatOnlyOneSideEntersIsNotTheOneThatLeftEarly) {
    const auto tracer = [](int rounds, int others) {
        return record([=] {
            for (int round = 0; round < rounds; ++round) RS_WATCH(round);
            for (int other = 0; other < others; ++other) RS_WATCH(other);
        });
    };
    const CaptureDifference difference = compare_captures(tracer(1, 3), tracer(16, 0));
    ASSERT_TRUE(difference.branch && difference.branch->loop);
    EXPECT_EQ(difference.branch->loop->step.name, "round");
    EXPECT_EQ(difference.branch->loop->b, 16);
}

TEST(Difference, ABranchAloneStillFillsFirst) {
    const auto tracer = [](bool second) {
        return record([=] {
            RS_WATCH(1);
            if (second) RS_END("absorbed");
        });
    };
    const Json report = json_report(compare_captures(tracer(false), tracer(true)));
    EXPECT_EQ(report.at("equal"), false);
    EXPECT_EQ(report.at("branch").at("a"), nullptr);
    EXPECT_EQ(report.at("first").at("a"), "ended");
    EXPECT_EQ(report.at("first").at("line"), report.at("branch").at("b").at("line"));
}

TEST(Difference, ABoolThatFlipsIsABranch) {
    const auto tracer = [](float t) {
        return record([=] {
            RS_RAY(Point{}, Point{0, 0, 1}, t);
            RS_WATCH(t > 1);
        });
    };
    const CaptureDifference difference = compare_captures(tracer(1), tracer(std::nextafter(1.0F, 2.0F)));
    ASSERT_TRUE(difference.first && difference.branch);
    EXPECT_EQ(difference.first->a.site.name, "ray.t");
    EXPECT_TRUE(difference.branch->flipped);
    EXPECT_FALSE(difference.branch_is_earlier);
}

TEST(Difference, ThreadsFilesAndMovedLinesHaveNoSay) {
    Capture moved = doubling(3);
    for (Site& site : moved.sites) site = {site.name, "/elsewhere/other.cu", site.line + 7};
    moved.tracks[0].thread.block = 9;
    moved.device = "cuda";
    EXPECT_TRUE(compare_captures(doubling(3), moved).equal());
    EXPECT_FALSE(compare_captures(doubling(3), moved, {.same_source = true}).equal());
}

TEST(Difference, HostCodeMeetsAKernelOnlyIfItIsAllThatOneSideHas) {
    const auto as_host = [](Capture capture) {
        capture.launches[0].site.name = "host";
        return capture;
    };
    const auto both = [](Capture kernel, const Capture& host) { // the two have the same sites
        kernel.launches.push_back({.site = {"host"}});
        kernel.tracks.insert(kernel.tracks.begin(), host.tracks[0])->thread.launch = 1;
        return kernel;
    };
    EXPECT_TRUE(compare_captures(as_host(doubling(2)), both(doubling(2), doubling(5))).equal());
    EXPECT_FALSE(compare_captures(as_host(doubling(5)), both(doubling(2), doubling(5))).equal());
    EXPECT_TRUE(compare_captures(doubling(2), both(doubling(2), doubling(5))).equal());
    EXPECT_FALSE(compare_captures(both(doubling(2), doubling(4)), both(doubling(2), doubling(5))).equal());
}

TEST(Difference, ASummaryIsComparedOnItsResultAndAMissingSampleDiffers) {
    const auto tracer = [](float red, int samples) {
        const auto kernel = [=](Pixel, int sample) {
            RS_WATCH(sample);
            RS_RESULT(Point{red, 0, 0});
        };
        return record(probe::Mode::Capturing, kernel, samples);
    };
    Capture summary = tracer(1, 2);
    for (Track& track : summary.tracks)
        std::erase_if(track.events, [](const Event& event) { return event.kind != EventKind::Result; });
    EXPECT_TRUE(compare_captures(tracer(1, 2), summary).equal());
    EXPECT_EQ(compare_captures(tracer(2, 2), summary).differing, 2);
    const CaptureDifference longer = compare_captures(tracer(1, 2), tracer(1, 3));
    ASSERT_TRUE(longer.branch);
    EXPECT_EQ(longer.branch->sample, 2);
}

TEST(Difference, TrackedArraysDifferAtAnElement) {
    ProgramRun a{.outputs = {{"x", ScalarType::Float, 2, {0, 0, 0, 0x3f800000}}}};
    ProgramRun b = a;
    EXPECT_TRUE(compare_results(a, b, 0).equal());
    b.outputs[0].bits[3] += 3;
    const Json first = json_report(compare_results(a, b, 0)).at("first");
    EXPECT_EQ(first.at("name"), "x[1]");
    EXPECT_EQ(first.at("component"), 1);
    EXPECT_EQ(first.at("ulps"), 3);
}

} // namespace
} // namespace raystack::test
