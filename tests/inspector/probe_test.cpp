#include "inspector/recorder.h"

#include "inspector/texts.h"

#include <gtest/gtest.h>

#include <cmath>

namespace raystack::test {
namespace {

TEST(Probe, WatchesEachTypeUnderItsSpelling) {
    struct Pair {
        int x, y;
    };
    struct Wide {
        double x, y, z, w;
    };
    const Capture capture = record([] {
        const Point point = {1, 0.1F, -0.0F};
        const Pair pair = {-1, 2};
        const Wide wide = {0.1, 2, 3, 1e300};
        RS_WATCH(point);
        RS_WATCH(pair);
        RS_WATCH(wide);
        RS_WATCH(pair.x < pair.y);
        RS_WATCH(std::max(1U, 4118247010U));
        RS_WATCH_AS("long", -(1LL << 40));
        RS_WATCH_AS("size", SIZE_MAX);
        RS_WATCH_AS("byte", std::uint8_t{200});
        RS_WATCH_AS("text", "mirror");
        RS_WATCH_AS("label", Label{"object", 3});
    });
    EXPECT_EQ(
        values_of(capture),
        (Texts{"point = (1, 0.1, -0)", "pair = (-1, 2)", "wide = (0.1, 2, 3, 1e+300)",
               "pair.x < pair.y = true", "std::max(1U, 4118247010U) = 4118247010", "long = -1099511627776",
               "size = 18446744073709551615", "byte = 200", "text = mirror", "label = object 3"}));
}

TEST(Probe, CapturesOnlyTheChosenPixelWithItsLineAndThread) {
    const auto kernel = [](Pixel pixel, int sample) { RS_WATCH(100 * sample + 10 * pixel.y + pixel.x); };
    const int line = __LINE__ - 1;
    const Capture capture = record(probe::Mode::Capturing, kernel, 3);
    ASSERT_EQ(capture.tracks.size(), 3U);
    for (U32 sample = 0; sample < 3; ++sample) {
        const Track& track = capture.tracks[sample];
        EXPECT_EQ(track.pixel, chosen_pixel);
        EXPECT_EQ(track.sample, sample);
        EXPECT_EQ(track.thread, (ThreadId{0, sample, 6}));
        ASSERT_EQ(track.events.size(), 1U);
        EXPECT_EQ(track.events[0].words[0], 100 * sample + 12);
    }
    EXPECT_EQ(capture.sites, (std::vector<Site>{{"100 * sample + 10 * pixel.y + pixel.x", __FILE__, line}}));
}

TEST(Probe, TakesVectorsWithMembersOrAnIndex) {
    const Capture capture = record([] {
        const std::array<double, 3> indexed = {4, 5, 6};
        const float plain[3] = {7, 8, 9};
        RS_RAY(Point{1, 2, 3}, indexed, 0.5);
        RS_CONTRIBUTE(plain);
    });
    const std::vector<Event>& events = capture.tracks.at(0).events;
    EXPECT_EQ(events.at(0).triple(0), (Float3{1, 2, 3}));
    EXPECT_EQ(events.at(0).triple(3), (Float3{4, 5, 6}));
    EXPECT_EQ(events.at(1).triple(0), (Float3{7, 8, 9}));
}

TEST(Probe, EvaluatesItsArgumentsOnceInEveryMode) {
    for (const probe::Mode mode : {probe::Mode::Dormant, probe::Mode::Capturing, probe::Mode::Scanning}) {
        int calls = 0;
        const auto next = [&] { return Point{static_cast<float>(++calls), 0, 0}; };
        record(mode, [&](Pixel, int) {
            RS_WATCH(next());
            RS_CHECK(next().x > 0);
            RS_CONTRIBUTE(next());
        });
        EXPECT_EQ(calls, 3 * 12);
    }
}

TEST(Probe, ANanIsAFindingAndAnInfinityOnlyInAContribution) {
    const auto after_watching = [](auto value) { return messages_of(record([&] { RS_WATCH(value); })); };
    const auto after_adding = [](Point light) { return messages_of(record([&] { RS_CONTRIBUTE(light); })); };
    EXPECT_EQ(after_watching(Point{0, -NAN, 0}), Texts{"nan: value is NaN in y"});
    EXPECT_EQ(after_watching(std::nan("")), Texts{"nan: value is NaN"});
    EXPECT_EQ(after_watching(INFINITY), Texts{});
    EXPECT_EQ(after_watching(-HUGE_VAL), Texts{});
    EXPECT_EQ(after_adding({0, 0, NAN}), Texts{"nan: light is NaN"});
    EXPECT_EQ(after_adding({INFINITY, 0, 0}), Texts{"inf: light is infinite"});
    EXPECT_EQ(after_adding({1, -1e-9F, 0}), Texts{"negative: light is negative"});
    EXPECT_EQ(after_adding({-0.0F, 0, 1e30F}), Texts{});
}

TEST(Probe, OnlyTheFirstBadValueOfASampleIsAFinding) {
    const Capture capture = record([] {
        const float cause = NAN;
        RS_WATCH(cause);
        RS_WATCH(cause * 2);
        RS_RESULT(Point{cause, 0, 0});
    });
    EXPECT_EQ(messages_of(capture), Texts{"nan: cause is NaN"});
}

TEST(Probe, WhileDormantAFailedCheckOrABadSampleFlagsItsThread) {
    std::vector<Pixel> flagged;
    const Capture capture = record(probe::Mode::Dormant, [&](Pixel pixel, int) {
        RS_CHECK(pixel != Pixel{3, 2});
        RS_RESULT(Point{pixel == Pixel{1, 0} ? INFINITY : 1, 0, 0});
        if (probe::host_thread.flagged) flagged.push_back(pixel);
    });
    EXPECT_EQ(flagged, (std::vector<Pixel>{{3, 2}, {1, 0}}));
    EXPECT_TRUE(capture.tracks.empty());
}

TEST(Probe, AFullBufferCountsWhatItDrops) {
    const auto kernel = [](Pixel, int) {
        for (int turn = 0; turn < 50; ++turn) RS_WATCH(turn);
    };
    const Capture capture = record(probe::Mode::Capturing, kernel, 1, 20);
    const Texts kept = values_of(capture);
    EXPECT_EQ(kept.at(0), "turn = 0");
    EXPECT_LE(kept.size(), 20U);
    EXPECT_EQ(kept.size() + capture.dropped, 50U);
}

TEST(Stack, DropsAnOverflowingPushAndKeepsTheRest) {
    const Capture capture = record([] {
        Stack<int, 8> stack(2);
        EXPECT_TRUE(stack.push(10));
        EXPECT_TRUE(stack.push(20));
        EXPECT_FALSE(stack.push(30));
        EXPECT_EQ(stack.size(), 2);
        EXPECT_EQ(stack[0], 10);
        EXPECT_EQ(stack.top(), 20);
        EXPECT_EQ(stack.pop(), 20);
        EXPECT_EQ(stack.pop(), 10);
        EXPECT_TRUE(stack.empty());
    });
    EXPECT_EQ(messages_of(capture),
              Texts{"stack_overflow: a push was dropped: the stack is full at 2 slots"});
    EXPECT_EQ((Stack<int, 3>(99).capacity()), 3);
    EXPECT_EQ((Stack<int, 3>(-1).capacity()), 0);
}

TEST(Stack, ReportsBadAccessesAtTheCallersLineAndHarmsNothing) {
    const int line = __LINE__;
    const Capture capture = record([] {
        Stack<int, 1> stack;
        EXPECT_EQ(stack.pop(), 0);
        stack.top() = 7;
        stack.push(1);
        stack[1] = 8;
        EXPECT_EQ(stack[-1], 0);
        EXPECT_EQ(stack.pop(), 1);
    });
    EXPECT_EQ(messages_of(capture),
              (Texts{"stack_underflow: pop on an empty stack", "stack_underflow: top on an empty stack",
                     "out_of_bounds: index 1 is outside a size of 1",
                     "out_of_bounds: index -1 is outside a size of 1"}));
    std::vector<int> lines;
    for (const Finding& finding : findings_of(capture)) lines.push_back(finding.site.line - line);
    EXPECT_EQ(lines, (std::vector{3, 4, 6, 7}));
}

TEST(LoopGuard, StopsOnlyALoopThatPassesItsLimit) {
    const auto run = [](int wanted) {
        return messages_of(record([&] {
            int turns = 0;
            for (LoopGuard guard(5); turns < wanted && guard.turn();) ++turns;
            EXPECT_EQ(turns, 5);
        }));
    };
    EXPECT_EQ(run(5), Texts{});
    EXPECT_EQ(run(6), Texts{"runaway_loop: the loop was stopped after 5 turns"});
}

} // namespace
} // namespace raystack::test
