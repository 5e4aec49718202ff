#include "inspector/programs/probed.h"

namespace raystack::test {
namespace {

class Linkage : public Probed {};
ON_DEVICES(Linkage, "cuda");

TEST_P(Linkage, ReachesEveryTranslationUnitWithAndWithoutRdc) {
    EXPECT_EQ(values_of(capture("thread:0", "linkage units")),
              (Texts{"number = 8", "-number = -9", "-number = -10"}));
    EXPECT_EQ(values_of(capture("thread:0", "linkage_rdc units")),
              (Texts{"number = 8", "number / 2 = 4", "-number = -9", "-number = -10"}));
}

TEST_P(Linkage, ArmsThrustsKernels) {
    for (const std::string program : {"linkage", "linkage_rdc"}) {
        const Capture squares = capture("pixel:12,0", program + " thrust");
        EXPECT_EQ(output, "998001");
        EXPECT_EQ(values_of(squares), (Texts{"number * number = 144", "number * number = 144"}));
        const std::vector<Finding> findings = findings_of(squares);
        ASSERT_EQ(findings.size(), 1U); // and no race between the two kernels' writes
        EXPECT_EQ(std::tuple(findings[0].site.line, findings[0].pixel, findings[0].kernel),
                  std::tuple(line_of("linkage.cu", "functor"), Pixel{900, 0}, "squares"));
    }
}

TEST_P(Linkage, PassesTheBufferToAKernelFromNvrtcAndTheDriverApi) {
    const Capture late = capture("thread:70", "linkage driver");
    EXPECT_EQ(values_of(late), Texts{"stack.pop() = 570"});
    EXPECT_EQ(std::tuple(late.launches.at(0).grid, late.launches.at(0).block),
              std::tuple(Extent{4, 1, 1}, Extent{32, 1, 1}));
    EXPECT_EQ(run_shell(command("", "linkage driver")).code, 0);
}

TEST_P(Linkage, ArmsAGraphWhenItRuns) {
    const Capture replays = capture("thread:0", "linkage graph");
    EXPECT_EQ(values_of(replays), (Texts{"-number = -6", "-number = -6"}));
    EXPECT_EQ(messages_of(replays), Texts{});
}

} // namespace
} // namespace raystack::test
