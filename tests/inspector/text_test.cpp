// Reports stay short, and keep what explains a finding.
#include "inspector/recorder.h"

#include "capture/journal.h"
#include "report/program_report.h"
#include "report/text_report.h"

#include <raystack/probe/host/journal.h>

#include <gmock/gmock.h>

#include <cmath>
#include <sstream>

namespace raystack::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(TextReport, ALongPathIsCutToItsStartAndItsFinding) {
    const Capture capture = record([] {
        for (int bounce = 0; bounce < 200; ++bounce) {
            RS_RAY(Point{static_cast<float>(bounce), 0, 0}, Point{1, 0, 0}, 1);
            RS_CHECK(bounce != 150);
        }
    });
    const std::string text = text_report(build_ray_tree(capture, capture.tracks.at(0)), false, 32);
    for (const char* part :
         {"#0 camera", "#1 bounce hits", "#150 bounce from #149", "check failed", "168 more rays"})
        EXPECT_THAT(text, HasSubstr(part));
    EXPECT_THAT(text, Not(HasSubstr("reflect")));
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) EXPECT_LT(line.size(), 130U) << line;
}

TEST(TextReport, NamesThePartOfARayThatIsNanIfItWasRecorded) {
    const auto kernel = [](Pixel, int) { RS_RAY(Point{}, Point{0, NAN, 0}, 1); };
    EXPECT_EQ(findings_of(record(probe::Mode::Capturing, kernel)).at(0).message,
              "the ray has a NaN in its direction");
    EXPECT_EQ(findings_of(record(probe::Mode::Scanning, kernel)).at(0).message, "the ray has a NaN");
}

TEST(TextReport, ShowsTheSlotsNearTheAccessEachOnALine) {
    Snapshot stack{.size = 16, .capacity = 16, .focus = 15};
    for (int slot = 0; slot < 16; ++slot) {
        const std::string name = "[" + std::to_string(slot) + "]";
        stack.slots.push_back({slot,
                               {{.site = {name + ".o"}, .components = {Unset{}, Unset{}}},
                                {.site = {name + ".d"}, .components = {0.123456F, Unset{}}}}});
    }
    std::vector<Finding> findings(1);
    findings[0].stack = stack;
    const std::string text = text_report(findings);
    EXPECT_THAT(text, HasSubstr("in use):\n      [13]  d (0.1235, unset)  unset: o\n"));
    EXPECT_THAT(text, HasSubstr("[15]"));
}

TEST(TextReport, ALongHistoryKeepsItsStartAndTheReadersBeforeTheBadWrite) {
    Capture capture;
    capture.sites = {{"x"}, {"", "a.cu", 1}, {"", "a.cu", 2}};
    capture.launches.resize(50, {{1, 1, 1}, {32, 1, 1}});
    ElementHistory history{"x"};
    for (U32 launch = 0; launch < 50; ++launch) {
        for (const AccessKind kind : {AccessKind::Read, AccessKind::Write}) {
            for (U32 thread = 0; thread < 32; ++thread) {
                const bool bad = kind == AccessKind::Write && launch == 40 && thread == 9;
                Event event{.kind = EventKind::Access, .count = 1, .site = 1 + static_cast<U32>(kind)};
                event.words[0] = bits_of(bad ? INFINITY : static_cast<float>(launch));
                event.words[probe::HowAccessed] = static_cast<U32>(kind);
                history.accesses.push_back({{launch, 0, thread}, event});
            }
        }
    }
    const std::string text = element_text(capture, history, nullptr);
    EXPECT_THAT(text, HasSubstr("launch 0   threads 0-31   a.cu:1  read 0, 32 times"));
    EXPECT_THAT(text, HasSubstr("launch 40  threads 0-31   a.cu:1  read 40, 32 times"));
    EXPECT_THAT(text, HasSubstr("!  launch 40  thread 9       a.cu:2  write inf"));
    EXPECT_LT(std::ranges::count(text, '\n'), 20);
}

TEST(TextReport, ALaunchThatLacksRegistersSaysWhatToDo) {
    using probe::Chunk, probe::ChunkType;
    std::string journal = Chunk(ChunkType::Request).text("scan").text("1").bytes();
    journal += Chunk(ChunkType::Launch).add(probe::LaunchHead{}).text("render").text("a.cu").bytes();
    journal += Chunk(ChunkType::LaunchEnd)
                   .add(probe::LaunchEndHead{})
                   .text("too many resources requested for launch")
                   .bytes();
    EXPECT_THAT(text_report(read_journal(journal)), HasSubstr("registers; __launch_bounds__"));
}

} // namespace
} // namespace raystack::test
