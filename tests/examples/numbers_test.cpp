// The examples that draw nothing: the solver, the hash and the runaway value.
#include "examples/example.h"

namespace raystack::test {
namespace {

using testing::StartsWith;

std::string printed(const Report& report) {
    return report.at("program").at("stdout");
}

/// The history that holds a launch's accesses to a finding's element.
Report accesses_to(const Report& report, const Report& finding) {
    Report accesses = Report::array();
    for (const Report& history : report.at("histories")) {
        if (history.at("index") != finding.at("element").at("index")) continue;
        for (const Report& access : history.at("accesses"))
            if (access.at("launch") == finding.at("launch")) accesses.push_back(access);
    }
    return accesses;
}

TEST_P(Example, ASolverBlowsUpWithManyThreads) {
    constexpr auto file = "solver.cu";
    constexpr auto solved = "1024 of 1024 rods have their length\n";
    const Report report = broken(file, "--shapes");
    expect_marked_findings(report, file);
    EXPECT_EQ(printed(report), "0 of 1024 rods have their length\n");

    const Report& overflow = finding_of(report, "inf");
    EXPECT_EQ(overflow.at("element").at("array"), "x");
    EXPECT_EQ(overflow.at("count"), 1);
    EXPECT_GT(overflow.at("launch"), 0); // the garbage grows for many sweeps before it overflows
    const Report accesses = accesses_to(report, overflow);
    EXPECT_EQ(each(accesses, "line").get<std::set<int>>(),
              (std::set{line_with(file, "atomicAdd(&x[point], 0.0f)"), line_with(file, "finding: inf")}));
    EXPECT_THAT(each(accesses, "thread").get<std::set<int>>(),
                testing::Contains(overflow.at("thread").get<int>()));

    const Report& moved = finding_of(report, "shape_dependent");
    EXPECT_EQ(moved.at("element").at("array"), "x");
    EXPECT_EQ(moved.at("launch"), 0);

    EXPECT_EQ(printed(again("--launch 0", "1 2", 0)), solved);
    const Report mended = fixed(file, "--shapes");
    EXPECT_EQ(printed(mended), solved);
    EXPECT_EQ(mended.at("warnings"), Report::array()); // so it was repeated
}

TEST_P(Example, AHashLeavesItsLoopEarly) {
    constexpr auto file = "hash.cu";
    const Report report = broken(file, "--kernel hash --against disabled -o kernel.rcapture");
    expect_marked_findings(report, file);
    EXPECT_THAT(printed(report), StartsWith("host 1892921073, kernel 4118247010,"));
    EXPECT_EQ(watched(report, "v0"), Report::array({4118247010U}));
    EXPECT_EQ(report.at("equal"), true); // probing changed nothing
    EXPECT_EQ(finding_of(report, "runaway_loop").at("message"), "the loop was stopped after 100 turns");

    const Report host = again("--kernel host -o host.rcapture");
    const Report v0 = watched(host, "v0");
    ASSERT_EQ(v0.size(), 16U);
    EXPECT_EQ(v0[0], 4118247010U);
    EXPECT_EQ(v0[1], 697629954U);
    EXPECT_EQ(v0[15], 1892921073U);
    EXPECT_EQ(watched(host, "v1").at(15), 1379537219U);

    const Report loop = raystack("diff", "host.rcapture kernel.rcapture", 1).at("branch").at("loop");
    EXPECT_EQ(loop.at("line"), line_with(file, "RS_SCOPE"));
    EXPECT_EQ(loop.at("a"), 16);
    EXPECT_EQ(loop.at("b"), 1);

    const Report mended = fixed(file, "--kernel hash -o kernel.rcapture");
    EXPECT_EQ(watched(mended, "v0"), v0);
    again("--kernel host -o host.rcapture", "", 0);
    EXPECT_EQ(raystack("diff", "host.rcapture kernel.rcapture", 0).at("compared"), 32);
}

TEST_P(Example, AValueDoublesTwentyTimes) {
    constexpr auto file = "runaway_value.cu";
    const Report report = broken(file, "--history value");
    expect_marked_findings(report, file);
    EXPECT_EQ(printed(report), "4194304\n");
    Report expected = Report::array();
    for (int turn = 0; turn <= 20; ++turn) expected.push_back(4 << turn);
    EXPECT_EQ(each(report.at("history"), "value"), expected);
    EXPECT_EQ(printed(fixed(file)), "8\n");
}

} // namespace
} // namespace raystack::test
