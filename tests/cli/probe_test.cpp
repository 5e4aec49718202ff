#include "cli/probe_program.h"

#include "support/file.h"

#include <algorithm>
#include <csignal>

namespace raystack::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

class Probe : public ProbeProgram {
protected:
    static std::ptrdiff_t line_of(const std::string& code) {
        const std::string source = read_file(source_path("tests/cli/fixtures/subject.cu"));
        return 1 + std::ranges::count(source.substr(0, source.find(code)), '\n');
    }
};

TEST_F(Probe, ReportsTheChosenThreadsValuesAndTheirHistory) {
    const json report = probe("--thread 37 --history value -o a.rcapture -- ./subject");
    ASSERT_EQ(report.at("values").size(), 20);
    ASSERT_EQ(report.at("history").size(), 20);
    for (int turn = 1; turn <= 20; ++turn) {
        EXPECT_EQ(report.at("values").at(turn - 1).at("value"), (4 + 37) << turn);
        EXPECT_EQ(report.at("history").at(turn - 1).at("value"), (4 + 37) << turn);
    }
    EXPECT_EQ(report.at("program").at("exit_code"), 0);
    EXPECT_EQ(run_json("show a.rcapture --history value").at("history"), report.at("history"));
    const std::string text = run("show a.rcapture --history value").out;
    EXPECT_THAT(text, HasSubstr("log scale"));
    EXPECT_THAT(text, HasSubstr("multiplies it by 2."));
    EXPECT_THAT(run("show a.rcapture --history valeu").err, HasSubstr("there are: value"));
    EXPECT_EQ(probe("--warp 1 -- ./subject").at("values").size(), 32 * 20);
}

TEST_F(Probe, TheFlagsThatItSuggestsShowTheFirstFinding) {
    const json report = probe("-- ./subject judge", 1);
    EXPECT_EQ(report.at("findings").at(0).at("count"), 64 - 40);
    const std::string flags = report.at("try");
    EXPECT_THAT(run("probe -- ./subject judge").out, testing::EndsWith(flags + "\n"));
    const json again = probe(flags + " -- ./subject judge", 1);
    EXPECT_EQ(again.at("values").at(0).at("value"), 40);
    EXPECT_EQ(again.at("try"), nullptr);
    EXPECT_EQ(probe("--first-finding -- ./subject judge", 1).at("values"), again.at("values"));
}

TEST_F(Probe, PutsFindingsFirstAndLeavesOutABystandersValues) {
    const std::string unchosen = run("probe -- ./subject judge").out;
    EXPECT_THAT(unchosen, HasSubstr("--thread 0 shows its values"));
    EXPECT_THAT(unchosen, Not(HasSubstr("Thread 0 of")));
    EXPECT_THAT(run("probe --thread 0 -- ./subject judge").out,
                testing::ContainsRegex("check_failed.*Thread 0 of"));
}

TEST_F(Probe, FindsTheFirstThreadWhereOneCheckFails) {
    const std::string line = std::to_string(line_of("index != 50"));
    for (const std::string& place : {line, "fixtures/subject.cu:" + line})
        EXPECT_EQ(probe("--first-failing " + place + " -- ./subject judge", 1).at("values").at(0).at("value"),
                  50);
    const json elsewhere = probe("--first-failing ject.cu:" + line + " -- ./subject judge", 1);
    EXPECT_THAT(elsewhere.at("warnings").dump(), HasSubstr("no check fails"));
    folder.write("fuse", "");
    EXPECT_THAT(run("probe --first-finding -- ./subject once").out, HasSubstr("did not recur"));
}

TEST_F(Probe, RunsAgainWhenRecordsAreDropped) {
    const json report = probe("--records 64 -- ./subject long");
    EXPECT_EQ(report.at("dropped"), 0);
    EXPECT_EQ(report.at("values").size(), 500);
    EXPECT_THAT(report.at("warnings").dump(), HasSubstr("run again"));
}

TEST_F(Probe, ALongHistoryShowsTheTurnWhereItOverflows) {
    const std::string text = run("probe --history value -- ./subject long").out;
    EXPECT_THAT(text, testing::ContainsRegex("\n +126 +[^ ]+ +inf\n +500 ")); // 4 * 2^126 = 2^128
    EXPECT_THAT(text, HasSubstr("multiplies it by 2."));
}

TEST_F(Probe, PassesOnTheTermsForTrackedArrays) {
    const json report = probe("--shapes --element 'x[0]' --tracked 100 -- ./subject race", 1);
    EXPECT_EQ(report.at("request"), "thread:0;element:x[0];shapes;tracked:100");
    EXPECT_EQ(report.at("findings").at(0).at("kind"), "race");
    EXPECT_EQ(report.at("findings").back().at("kind"), "shape_dependent");
}

TEST_F(Probe, AHangIsStoppedAndItsRecordsAreKept) {
    const json report = probe("--kernel spin --time-limit 2 -o a.rcapture -- ./subject hang", 3);
    EXPECT_EQ(report.at("program").at("timed_out"), true);
    EXPECT_EQ(report.at("error").at("line"), line_of("\"hang\""));
    EXPECT_EQ(report.at("values").at(0).at("value"), 7);
    EXPECT_THAT(run("show a.rcapture").out, HasSubstr("time limit"));
}

TEST_F(Probe, ACrashAFaultAndAnExitCodeAreFailuresWithValues) {
    const json crash = probe("-- sh -c './subject; kill -SEGV $$'", 3);
    EXPECT_EQ(crash.at("program").at("signal"), SIGSEGV);
    EXPECT_EQ(crash.at("values").size(), 20);
    EXPECT_EQ(probe("-- ./subject crash", 3).at("values").size(), 20);
    EXPECT_EQ(probe("-- ./subject fault", 3).at("error").at("line"), line_of("\"fault\""));
    const json failure = probe("-- ./subject fail", 3);
    EXPECT_EQ(failure.at("program").at("exit_code"), 7);
    EXPECT_EQ(failure.at("program").at("stderr"), "out of luck\n");
}

TEST_F(Probe, BeingTerminatedStopsTheProgramAndCleansUp) {
    const json report = probe("-- sh -c './subject; kill -TERM $PPID; exec sleep 60'", 130);
    EXPECT_EQ(report.at("program").at("signal"), SIGKILL);
    EXPECT_EQ(report.at("values").size(), 20);
}

TEST_F(Probe, TheProgramsWordsStayItsOwn) {
    const std::string words = R"( -- ./subject grow '{"error": 1}' --json '$HOME; *' ')"
                              "\x1b[2J\xff'";
    const json report = probe("--stdout saved" + words);
    EXPECT_FALSE(report.contains("error"));
    EXPECT_EQ(read("saved"), "{\"error\": 1}\n--json\n$HOME; *\n\x1b[2J\xff\n");
    EXPECT_THAT(report.at("program").at("stdout").get<std::string>(), HasSubstr("{\"error\": 1}\n--json\n"));
    const std::string text = run("probe" + words).out;
    EXPECT_THAT(text, HasSubstr("\\x1b[2J"));
    EXPECT_THAT(text, Not(HasSubstr("\x1b")));
    EXPECT_EQ(run("probe -- ./missing --json").out, "");

    const json flood = probe("-- sh -c './subject; yes | head -c 1000000'").at("program");
    EXPECT_EQ(flood.at("stdout_bytes"), 1000000);
    EXPECT_LT(flood.at("stdout").get<std::string>().size(), 20000);
}

TEST_F(Probe, TakesThePictureThatTheProgramPrintsOrWrites) {
    const json printed = probe("--save-image printed.png -o a.rcapture -- ./subject print");
    EXPECT_EQ(printed.at("program").at("stdout"), "starting\na row is done\na row is done\na row is done\n");
    EXPECT_EQ(run_json("show a.rcapture").at("images").at(0).at("width"), 4);
    for (int time = 0; time < 2; ++time)
        EXPECT_EQ(probe("--save-image written.pfm -- ./subject write").at("images").at(0).at("name"),
                  "picture.ppm");
    EXPECT_EQ(run("diff printed.png picture.ppm").code, 0);
    EXPECT_EQ(run("diff written.pfm picture.ppm").code, 0);

    EXPECT_EQ(probe("-- ./subject").at("images").size(), 0);
    EXPECT_THAT(probe("--image picture.ppm -- ./subject").at("warnings").dump(), HasSubstr("not written"));
    for (const std::string file : {"printed.png", "written.pfm"}) {
        const json report = probe("-- sh -c './subject grow before; cat " + file + "; echo after'");
        EXPECT_EQ(report.at("images").at(0).at("height"), 3);
        EXPECT_EQ(report.at("program").at("stdout"), "before\nafter\n");
    }
}

TEST_F(Probe, TwoProgramsAreFollowedFromTheirResultsToALine) {
    const json image = probe("--against-program ./variant -- ./subject write", 1);
    EXPECT_EQ(image.at("chosen"), "--pixel 2,1");
    EXPECT_EQ(image.at("first").at("a"), 60);
    EXPECT_EQ(image.at("first").at("b"), 61);
    EXPECT_EQ(image.at("first").at("line"), line_of("RS_WATCH(code)"));
    EXPECT_EQ(image.at("images").at(0).at("differing"), 12 - 6);

    const json array = probe("--against-program ./variant -- ./subject fill", 1);
    EXPECT_EQ(array.at("first").at("name"), "x[5]");
    EXPECT_EQ(array.at("first").at("line"), line_of("x[index] ="));
    EXPECT_EQ(probe("--against-program ./variant --thread 1 -- ./subject fill", 1).at("first").at("in"),
              "output");
    EXPECT_EQ(probe("--against-program ./variant --tolerance 1 -- ./subject fill").at("equal"), true);
}

TEST_F(Probe, TwoProgramsMayDifferOnlyInWhatTheyPrintOrHowTheyEnd) {
    const auto script = [&](const char* last) {
        std::filesystem::permissions(
            folder.write("other", std::string("#!/bin/sh\n./subject grow one\n") + last),
            std::filesystem::perms::owner_all);
    };
    script("echo two");
    const json text = probe("--against-program ./other -- ./subject grow one", 1);
    EXPECT_EQ(text.at("stdout").at("line"), 2);
    EXPECT_EQ(text.at("first").at("b"), "two");
    script("exit 4");
    EXPECT_EQ(probe("--against-program ./other -- ./subject grow one", 3).at("equal"), false);
}

TEST_F(Probe, AChoiceThatMatchesNothingSaysWhatExists) {
    for (const std::string choice :
         {"--thread 64", "--warp 2", "--kernel jugde", "--kernel judge --launch 2"})
        EXPECT_THAT(error_of(choice + " -- ./subject judge", 2),
                    HasSubstr("judge (2 launches of up to 64 threads)"));
    EXPECT_THAT(error_of("--pixel 4,0 -- ./subject print", 2), HasSubstr("RS_PIXEL"));
    EXPECT_THAT(error_of("--sample 1 -- ./subject", 2), HasSubstr("RS_SAMPLE"));
    EXPECT_THAT(error_of("-- ./subject idle", 2), HasSubstr("RS_LAUNCH"));
}

TEST_F(Probe, BadUsageIsRefusedBeforeAnythingRuns) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "FILE.cu"},
        {"./subject", "after --"},
        {"-- a.cu", "before --"},
        {"missing.cu", "missing.cu"},
        {"-- ./missing", "./missing"},
        {"-- subject", "./subject"},
        {"--thread -1 -- ./subject write", "--thread"},
        {"--thread 1 --pixel 1,1 -- ./subject write", "only one"},
        {"--element x -- ./subject write", "NAME[INDEX]"},
        {"--kernel 'a;scan' -- ./subject write", "--kernel"},
        {"--time-limit 0 -- ./subject write", "--time-limit"},
        {"--against debug -- ./subject write", "--against-program"},
        {"-DX -- ./subject write", "-D"},
        {"-o nowhere/a.rcapture -- ./subject write", "nowhere"},
        {"--save-image a.gif -- ./subject write", "a.gif"}};
    const auto before = files();
    for (const auto& [arguments, culprit] : cases) EXPECT_THAT(error_of(arguments, 2), HasSubstr(culprit));
    EXPECT_EQ(files(), before);
}

} // namespace
} // namespace raystack::test
