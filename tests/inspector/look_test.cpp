// Stepping, conditions, filters and the split of a colour.
#include "inspector/recorder.h"

#include "analysis/colour_split.h"
#include "analysis/listing.h"
#include "analysis/stack_state.h"
#include "analysis/step_search.h"
#include "analysis/timeline.h"

#include <raystack/probe/stack.h>

#include <gmock/gmock.h>

#include <cmath>

namespace raystack::test {
namespace {

constexpr int path_samples = 4;
constexpr int path_depth = 3;

/// At depth d, sample s has a pdf of 2^-(d + s), and adds s / 2^d of red from the sun.
Capture halving_paths(float nudged_pdf = 0.25F) {
    const auto kernel = [&](Pixel, int sample) {
        for (int depth = 1; depth <= path_depth; ++depth) {
            RS_SCOPE("bounce");
            const Point origin{0, 0, static_cast<float>(depth)};
            const Point normal{0, 3, depth == 2 ? -4.0F : 4.0F};
            RS_RAY(origin, (Point{0, 0, 1}), 1.0F, depth == 1 ? RayKind::Camera : RayKind::Diffuse);
            RS_WATCH_AS("object", depth == 2 && sample == 3 ? "floor" : "wall");
            RS_WATCH(normal);
            RS_WATCH_AS("bsdf.pdf",
                        sample == 1 && depth == 1 ? nudged_pdf : std::ldexp(1.0F, -depth - sample));
            RS_WATCH_AS("light", "sun");
            RS_CONTRIBUTE((Point{std::ldexp(static_cast<float>(sample), -depth), 0, 0}));
        }
    };
    return record(probe::Mode::Capturing, kernel, path_samples);
}

std::size_t matches_of(const char* text) {
    const Capture capture = halving_paths();
    std::size_t count = 0;
    for (int track = 0; track < path_samples; ++track)
        count += steps_where(parse_condition(text), {capture, {}}, track).size();
    return count;
}

TEST(Conditions, HoldWhereTheFormulaSays) {
    EXPECT_EQ(matches_of("pdf < 0.0625"), 3U); // d + s > 4
    EXPECT_EQ(matches_of("bsdf.pdf <= 6.25e-2f"), 6U);
    EXPECT_EQ(matches_of("normal.z < 0"), 4U);
    EXPECT_EQ(matches_of("normal[2] > 0"), 8U);
    EXPECT_EQ(matches_of("normal.length == 5"), 12U);
    EXPECT_EQ(matches_of("normal == (0, 3, -4)"), 4U);
    EXPECT_EQ(matches_of("object == floor"), 1U);
    EXPECT_EQ(matches_of("depth == 3 && object != 'floor'"), 4U);
    EXPECT_EQ(matches_of("sample == 0 && (pdf == 0.5 || pdf == 0.125)"), 2U);
    EXPECT_EQ(matches_of("pdf == nan"), 0U);
}

TEST(Conditions, SayWhereTheyAreWrong) {
    const Capture capture = halving_paths();
    for (const auto& [text, offset] : {std::pair("pdf < ", 6U),
                                       {"pdf < tiny", 6U},
                                       {"(pdf < 1", 8U},
                                       {"pdf < 1 & t", 8U},
                                       {"pdf < 1 && pfd > 0", 11U},
                                       {"object == \"x", 10U},
                                       {"", 0U}}) {
        EXPECT_THAT([&] { require_names(parse_condition(text), capture); },
                    testing::Throws<ConditionError>(testing::Property(&ConditionError::offset, offset)))
            << text;
    }
}

TEST(StepSearch, RunsThroughOtherSamplesBothWays) {
    const Capture capture = halving_paths();
    const SampleView samples(capture, {});
    const Condition condition = parse_condition("pdf == 0.0625"); // in samples 1, 2 and 3
    const auto first = search_steps(samples, {0, 0}, Direction::Forwards, condition);
    ASSERT_EQ(first->track, 1);
    const auto second = search_steps(samples, *first, Direction::Forwards, condition);
    ASSERT_EQ(second->track, 2);
    EXPECT_EQ(search_steps(samples, *second, Direction::Backwards, condition), first);
    EXPECT_FALSE(search_steps(samples, *first, Direction::Backwards, condition));
}

TEST(ColourSplits, AddUpToTheMean) {
    const Capture capture = halving_paths();
    std::vector<SampleDigest> digests;
    ColourTally tally;
    for (int track = 0; track < path_samples; ++track)
        tally.add(track, digests.emplace_back(digest_of({capture, {}}, track)));
    const ColourSplit split = tally.split(digests);
    constexpr float mean_sample = (path_samples - 1) / 2.0F;
    EXPECT_EQ(split.total[0], mean_sample * 7 / 8);
    ASSERT_EQ(split.by_light.size(), 1U);
    EXPECT_EQ(split.by_light[0].value, split.total);
    EXPECT_EQ(split.by_light[0].brightest, path_samples - 1);
    for (int bounces = 0; bounces < path_depth; ++bounces)
        EXPECT_EQ(split.by_bounce.at(bounces).value[0], std::ldexp(mean_sample, -1 - bounces));
    EXPECT_EQ(split.by_object.at(1).name, "floor");
    EXPECT_EQ(split.by_object.at(1).value[0], 3.0F / 8 / path_samples);
    EXPECT_FALSE(split.unexplained || split.unloaded);
    EXPECT_EQ(std::ranges::count_if(
                  digests, [](const auto& digest) { return parse_filter("object=floor").passes(digest); }),
              1);
    EXPECT_THROW(parse_filter("depth=deep"), InputError);
}

TEST(StackStates, FollowEachPushAndPop) {
    const Capture capture = record([] {
        Stack<int, 2> stack;
        for (int item = 0; item < 3; ++item) stack.push(item);
        stack.pop();
    });
    const Track& track = capture.tracks.front();
    const RayTree tree = build_ray_tree(capture, track);
    std::vector<std::size_t> sizes;
    for (const Stop& stop : timeline_of(track, tree))
        sizes.push_back(stack_at(track, tree, stop.step).held.size());
    EXPECT_THAT(sizes, testing::ElementsAre(1, 2, 2, 2, 1)); // the fourth is the overflow's finding
    EXPECT_EQ(stack_at(track, tree, 0).dropped, 1);
    EXPECT_TRUE(stack_at(track, tree, track.events.size() - 1).popped);
}

TEST(Listings, FindOneUlp) {
    const Capture a = halving_paths();
    const Capture b = halving_paths(std::nextafter(0.25F, 1.0F));
    ASSERT_EQ(first_differing_track({a, {}}, {b, {}}), 1);
    const Listing listing({a, {}}, {b, {}}, 1);
    EXPECT_EQ(listing.difference().first->ulps, 1U);
    EXPECT_THAT(listing.differing_rows(), testing::ElementsAre(listing.difference().first->row));
}

} // namespace
} // namespace raystack::test
