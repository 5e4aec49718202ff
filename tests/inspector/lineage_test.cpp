// The trees of tracers that use no Stack, from paths whose parents are known.
#include "inspector/recorder.h"

#include "analysis/ray_tree.h"
#include "analysis/samples.h"

#include <gtest/gtest.h>

#include <cmath>

namespace raystack::test {
namespace {

using Parents = std::vector<std::optional<int>>;

constexpr Point eye = {0, 0, 5}, forward = {0, 0, -1}, up = {0, 1, 0}, right = {1, 0, 0};

/// As a user's program without RS_SAMPLE would record it.
Capture as_program(const std::function<void()>& kernel) {
    Capture capture = record(kernel);
    capture.program.emplace();
    capture.tracks.at(0).sample.reset();
    return capture;
}

Parents parents_in(const Capture& capture) {
    Parents parents;
    for (const TracedRay& ray : build_ray_tree(capture, capture.tracks.at(0)).rays)
        parents.push_back(ray.parent);
    return parents;
}

TEST(Lineage, ARayFromTheEyeOrFromNoHitBeginsATree) {
    const auto samples = [] {
        for (const float lens : {0.0F, 0.0F, 0.1F}) {
            RS_RAY(Point{lens, 0, 5}, forward, 5);
            RS_RAY(Point{lens, 0, 0.001F}, up, INFINITY);
        }
    };
    EXPECT_EQ(parents_in(as_program(samples)), (Parents{{}, 0, {}, 2, {}, 4}));
}

void branching(RayKind kind) {
    RS_RAY(eye, forward, 5);
    RS_RAY(Point{0, 0, 0.001F}, up, 2, kind);
    RS_RAY(Point{0, 1.999F, 0.001F}, right, INFINITY, kind);
    RS_RAY(Point{0, 2.001F, 0.001F}, forward, 1, kind);
    RS_RAY(Point{0, 0, -0.001F}, right, 3, kind);
}

TEST(Lineage, SiblingsShareTheRayAtWhoseHitTheyStart) {
    for (const RayKind kind : {RayKind::Unspecified, RayKind::Reflect})
        EXPECT_EQ(parents_in(as_program([&] { branching(kind); })), (Parents{{}, 0, 1, 1, 0}));
}

TEST(Lineage, TheRenderersOwnRaysFollowOneAnother) {
    EXPECT_EQ(parents_in(record([] { branching(RayKind::Reflect); })), (Parents{{}, 0, 1, 2, 3}));
}

TEST(Lineage, TMayBeADistanceOrAMultipleOfTheDirection) {
    for (const float t : {5.0F, 1.25F}) {
        const auto kernel = [&] {
            RS_RAY(eye, Point{0, 0, -4}, t);
            RS_RAY(Point{}, up, 1);
            RS_RAY(Point{}, right, 1);
        };
        EXPECT_EQ(parents_in(as_program(kernel)), (Parents{{}, 0, 0})) << t;
    }
}

TEST(Lineage, ARayMayGoStraightOnFromBehindTheHit) {
    const auto kernel = [] {
        RS_RAY(eye, forward, 4);
        RS_RAY(Point{0, 0, 1}, up, 1);
        RS_RAY(Point{0, 0, -1}, forward, 2);
        RS_RAY(Point{0, 0, -4}, forward, INFINITY);
    };
    EXPECT_EQ(parents_in(as_program(kernel)), (Parents{{}, 0, 0, 2}));
}

TEST(Lineage, AHitNearbyDoesNotStealASiblingButTheSameHitContinuesThePath) {
    const auto kernel = [] {
        RS_RAY(eye, forward, 5);
        RS_RAY(Point{}, up, 0.0015F);
        RS_RAY(Point{}, right, 1e-7F);
        RS_RAY(Point{1e-7F, 0, 0}, up, 1);
    };
    EXPECT_EQ(parents_in(as_program(kernel)), (Parents{{}, 0, 0, 2}));
}

TEST(Lineage, ARayFromNowhereFollowsTheLastIfItCannotBeANewSample) {
    const auto from = [](Point origin) {
        return as_program([=] {
            RS_RAY(eye, forward, 5);
            RS_RAY(origin, up, 1);
        });
    };
    EXPECT_EQ(parents_in(from({NAN, 0, 0})), (Parents{{}, 0}));
    const auto without_direction = [] {
        RS_RAY(eye, forward, 2);
        RS_RAY(Point{}, Point{}, INFINITY);
    };
    EXPECT_EQ(parents_in(as_program(without_direction)), (Parents{{}, 0}));
    Capture numbered = from({7, 7, 7});
    EXPECT_EQ(parents_in(numbered), (Parents{{}, {}}));
    numbered.tracks[0].sample = 0;
    EXPECT_EQ(parents_in(numbered), (Parents{{}, 0}));
}

void recurse(Point origin, Point direction, int depth) {
    RS_SCOPE("trace");
    RS_RAY(origin, direction, 1);
    const Point hit = {origin.x + direction.x, origin.y + direction.y, origin.z + direction.z};
    if (depth < 3)
        for (const Point onward : {up, right}) recurse(hit, onward, depth + 1);
    RS_WATCH(depth);
}

TEST(Lineage, ARecursiveTracersValuesStayWithTheirCall) {
    const Capture capture = as_program([] { recurse(eye, forward, 1); });
    EXPECT_EQ(parents_in(capture), (Parents{{}, 0, 1, 1, 0, 4, 4}));
    for (const TracedRay& ray : build_ray_tree(capture, capture.tracks.at(0)).rays) {
        ASSERT_EQ(ray.values.size(), 1U);
        EXPECT_EQ(to_text(ray.values[0]), std::to_string(ray.depth));
    }
}

TEST(Lineage, WhatALaunchWatchesBeforeItsRayBelongsToThatRay) {
    Capture capture = as_program([] {
        for (int bounce = 0; bounce < 2; ++bounce) {
            RS_WATCH_AS("extend", bounce);
            RS_RAY(Point{0, 0, 5.0F - static_cast<float>(bounce)}, forward, 1);
            RS_WATCH_AS("shade", bounce);
        }
    });
    const Track whole = capture.tracks.at(0);
    ASSERT_EQ(whole.events.size(), 6U);
    capture.tracks.clear();
    capture.launches.resize(4, LaunchShape(capture.launches.at(0)));
    for (const auto& [first, end] : {std::pair(0, 2), {2, 3}, {3, 5}, {5, 6}}) {
        const ThreadId thread = {static_cast<U32>(capture.tracks.size())};
        capture.tracks.push_back(
            {thread, whole.pixel, {}, {whole.events.begin() + first, whole.events.begin() + end}});
    }

    const WholeSample sample = whole_samples(capture).at(0);
    std::string text;
    for (const TracedRay& ray : build_ray_tree(capture, sample.track, sample.handovers).rays) {
        text += "|";
        for (const WatchedValue& value : ray.values) text += " " + value.site.name + to_text(value);
    }
    EXPECT_EQ(text, "| extend0 shade0| extend1 shade1");
}

} // namespace
} // namespace raystack::test
