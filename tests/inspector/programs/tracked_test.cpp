#include "inspector/programs/probed.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <set>

namespace raystack::test {
namespace {

class TrackedArrays : public Probed {};
ON_DEVICES(TrackedArrays, "cpu", "cuda");

Texts accesses_of(const Capture& capture, const ElementHistory& history) {
    Texts texts;
    for (const Access& access : history.accesses) {
        texts.push_back(fmt::format("{} {} {}", access.thread.launch,
                                    name_of(static_cast<AccessKind>(access.event.words[probe::HowAccessed])),
                                    to_text(decode_value(capture, access.event))));
    }
    return texts;
}

TEST_P(TrackedArrays, ActAsPointersWithinTheirBounds) {
    const Capture operators = capture("thread:0", "tracked operators");
    EXPECT_EQ(output, "4 3 7 15 4 9 8 1 ");
    EXPECT_EQ(run_shell(command("", "tracked operators")).output, output);
    EXPECT_EQ(values_of(operators), Texts{"x[2] = 7"});
    EXPECT_EQ(messages_of(operators), (Texts{"out_of_bounds: x[8] is outside a size of 8",
                                             "out_of_bounds: x[-1] is outside a size of 8"}));
    EXPECT_EQ(findings_of(operators).at(0).site.line, line_of("tracked.cu", "outside"));
}

TEST_P(TrackedArrays, ReportOnlyTheFirstBadWriteWithWhatLedToIt) {
    const Capture overflow = capture("scan", "tracked overflow");
    EXPECT_EQ(messages_of(overflow), Texts{"inf: the first non-finite write to x makes x[2] infinite"});
    const Finding finding = findings_of(overflow).at(0);
    EXPECT_EQ(std::tuple(finding.site.line, finding.thread),
              std::tuple(line_of("tracked.cu", "overflow"), ThreadId{1, 0, 2}));
    EXPECT_EQ(
        accesses_of(overflow, overflow.program->histories.at(0)),
        (Texts{"0 read 1", "0 write 1e+20", "0 read 1e+20", "1 read 1e+20", "1 write inf", "1 read inf"}));
    EXPECT_EQ(messages_of(capture("scan", "tracked infinity-accepted")), Texts{"nan: value - value is NaN"});
}

TEST_P(TrackedArrays, KeepAChosenElementsWholeHistory) {
    const Capture chosen = capture("element:copy[3]", "tracked overflow");
    ASSERT_EQ(chosen.program->histories.size(), 1U);
    EXPECT_TRUE(chosen.program->histories[0].whole);
    EXPECT_EQ(accesses_of(chosen, chosen.program->histories[0]),
              (Texts{"0 write 3", "1 write 3", "2 write 3"}));
}

TEST_P(TrackedArrays, NameBothThreadsAndBothLinesOfARace) {
    for (const unsigned threads : {64U, 128U}) {
        const std::vector<Finding> findings =
            findings_of(capture("scan", threads == 64 ? "tracked race" : "tracked two-blocks"));
        ASSERT_EQ(findings.size(), 1U);
        const Finding& race = findings[0];
        ASSERT_TRUE(race.other);
        EXPECT_EQ(race.site.line, line_of("tracked.cu", "write"));
        EXPECT_EQ(race.other->site.line, line_of("tracked.cu", "read"));
        EXPECT_EQ(race.index, race.element->index);
        EXPECT_EQ((race.other->index + 1) % threads, race.index);
        EXPECT_TRUE(threads == 64 || race.thread.block != race.other->thread.block);
    }
    EXPECT_EQ(findings_of(capture("scan", "tracked shared-race")).at(0).site.line,
              line_of("tracked.cu", "shared write"));
    EXPECT_EQ(findings_of(capture("scan", "tracked peek")).at(0).site.line, line_of("tracked.cu", "peek"));
}

TEST_P(TrackedArrays, SeeNoRaceAcrossBarriersAmongAtomicsOrWhereAccepted) {
    for (const std::string name : {"barrier", "shared", "atomics", "accepted", "lanes"}) {
        const Capture clean = capture("scan", "tracked " + name);
        EXPECT_EQ(messages_of(clean), Texts{}) << name;
        EXPECT_EQ(clean.program->warnings, Texts{}) << name;
    }
}

TEST_P(TrackedArrays, SayWhenThereIsNoRoomToCheck) {
    EXPECT_THAT(capture("tracked:16", "tracked two-blocks").program->warnings.at(0),
                testing::HasSubstr("not checked for races"));
}

TEST_P(TrackedArrays, FindARaceExactlyWhenItsDefinitionHolds) {
    constexpr int block = 40, rounds = 3, steps = 2 * block * rounds, read = 1, write = 2;
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
    std::string scripts;
    std::set<std::uint32_t> expected;
    for (std::uint32_t launch = 0; launch < 600; ++launch) {
        std::vector<int> script(steps), used;
        for (std::size_t count = 2 + random() % 5; count > 0; --count) {
            const std::size_t thread =
                std::array{0, 1, 1, 33, 34, 0, 45}.at(random() % (launch % 2 == 0 ? 6 : 7));
            used.push_back(static_cast<int>(thread * rounds + random() % rounds));
            script[used.back()] = std::array{1, 1, 1, 3, 3, 2}.at(random() % (launch % 3 == 0 ? 5 : 6));
        }
        for (const int a : used) {
            for (const int b : used) {
                const bool unordered = a / rounds / block != b / rounds / block || a % rounds == b % rounds;
                const bool conflict = script[a] == write || (script[a] == read && script[b] != read);
                if (a / rounds != b / rounds && unordered && conflict) expected.insert(launch);
            }
        }
        scripts += fmt::format("{}\n", fmt::join(script, " "));
    }
    ASSERT_THAT(expected.size(), testing::AllOf(testing::Gt(100U), testing::Lt(500U)));

    const Capture scripted =
        capture("scan", "tracked scripts <'" + folder.write("scripts", scripts).string() + "'");
    std::set<std::uint32_t> found;
    for (const Track& track : scripted.program->others) found.insert(track.thread.launch);
    EXPECT_EQ(found, expected);
}

TEST_P(TrackedArrays, NameWhatMovesWithTheShapeAndLeaveTheProgramsMemoryAlone) {
    const Capture repeated = capture("shapes", "tracked repeated");
    EXPECT_EQ(output, "512 511 ");
    std::set<std::string> moved, rounded;
    for (const Finding& finding : findings_of(repeated)) {
        EXPECT_EQ(std::tuple(finding.kind, finding.site.line),
                  std::tuple(FindingKind::ShapeDependent, line_of("tracked.cu", "shaped")));
        EXPECT_TRUE(finding.index);
        moved.insert(finding.element->array);
    }
    for (const Movement& movement : repeated.program->movements)
        if (movement.moved == 0) rounded.insert(movement.array);
    EXPECT_EQ(moved, (std::set<std::string>{"lane", "ticket"}));
    EXPECT_EQ(rounded, std::set<std::string>{"sum"});

    const std::vector<Finding> by_order = findings_of(capture("orders", "tracked repeated"));
    ASSERT_EQ(by_order.size(), 1U);
    EXPECT_EQ(by_order[0].element->array, "ticket");
}

TEST_P(TrackedArrays, AreSavedAsOutputsOnRequest) {
    EXPECT_EQ(capture("outputs", "tracked operators").program->outputs,
              (std::vector<TrackedOutput>{{"x", ScalarType::Int, 1, {4, 3, 7, 15, 4, 9, 8, 1}},
                                          {"y", ScalarType::Int, 1, {4, 4}}}));
}

} // namespace
} // namespace raystack::test
