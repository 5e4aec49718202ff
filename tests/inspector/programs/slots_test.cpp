#include "inspector/programs/probed.h"

namespace raystack::test {
namespace {

class Slots : public Probed {
protected:
    /// The one finding, which must be at that label.
    static Finding only_finding(const Capture& capture, FindingKind kind, const std::string& label) {
        const std::vector<Finding> findings = findings_of(capture);
        EXPECT_EQ(findings.size(), 1U);
        EXPECT_EQ(findings.at(0).kind, kind);
        EXPECT_EQ(findings.at(0).site.line, line_of("slots.cu", label));
        return findings.at(0);
    }
};
ON_DEVICES(Slots, "cpu", "cuda");

TEST_P(Slots, KnowWhichFieldsWereWritten) {
    const Capture half = capture("thread:0", "slots half-set");
    EXPECT_EQ(values_of(half), (Texts{"copy.started = unset", "copy.depth = 4", "copy.d = (1, unset, unset)",
                                      "copy.weight = unset", "copy.given = 2"}));
    const Finding finding = only_finding(half, FindingKind::UnsetRead, "half set");
    EXPECT_EQ(finding.count, 3U);
    ASSERT_TRUE(finding.stack);
    EXPECT_EQ(to_text(finding.stack->slots.at(0).fields.at(1)), "unset");
    EXPECT_EQ(finding.stack->slots.at(1).fields.at(1).site.name, "[1].depth");
    EXPECT_EQ(to_text(finding.stack->slots.at(1).fields.at(1)), "4");
}

TEST_P(Slots, ForgetWhatWasThereBeforeAPush) {
    const Capture again = capture("thread:0", "slots pushed-again");
    EXPECT_EQ(values_of(again), (Texts{"frames.pop().depth = 1", "frames.top().started = false",
                                       "frames.top().depth = unset"}));
    only_finding(again, FindingKind::UnsetRead, "stale");
}

TEST_P(Slots, LeaveAloneAnIntegerThatOnlyLooksUnset) {
    const Capture lookalike = capture("thread:0", "slots lookalike");
    EXPECT_EQ(values_of(lookalike), Texts{"0x7ffd7ffd = 2147319805"});
    EXPECT_EQ(messages_of(lookalike), Texts{});
}

TEST_P(Slots, CheckAPointerWhenItIsUsed) {
    EXPECT_EQ(only_finding(capture("scan", "slots pointer"), FindingKind::OutOfBounds, "pointer").message,
              "index 3 is outside a size of 3");
    EXPECT_EQ(output, "2 2 5 ");
}

TEST_P(Slots, StartUnsetInEachBlocksSharedMemory) {
    const Finding finding = only_finding(capture("scan", "slots shared"), FindingKind::UnsetRead, "shared");
    EXPECT_EQ(finding.count, 200U * 64); // the odd blocks
    EXPECT_EQ(finding.index, 64U);
    EXPECT_EQ(finding.message,
              "the ray is only partly set: nothing was written to origin, direction.y, direction.z");
}

TEST_P(Slots, KeepTheirValuesWhenCopiedIntoSharedMemory) {
    EXPECT_EQ(values_of(capture("thread:2", "slots copied")), Texts{"nearby.power[threadIdx.x] = 3"});
}

TEST_P(Slots, AreKeptAcrossLaunchesInGlobalMemory) {
    const Capture kept = capture("thread:2", "slots kept");
    EXPECT_EQ(values_of(kept), (Texts{"frames.top().depth = 12", "frames.top().weight = unset"}));
    const std::vector<Finding> findings = findings_of(kept);
    ASSERT_EQ(findings.size(), 2U);
    EXPECT_EQ(findings[0].site.line, line_of("slots.cu", "kept overflow"));
    EXPECT_EQ(findings[1].site.line, line_of("slots.cu", "kept"));
    EXPECT_EQ(findings[1].thread.launch, 2U);
}

TEST_P(Slots, ARayThatHitsWhereItStartsIsAFindingUnlessItWasOffset) {
    only_finding(capture("scan", "slots acne"), FindingKind::SelfIntersection, "acne");
    EXPECT_EQ(messages_of(capture("scan", "slots corner")), Texts{});
}

} // namespace
} // namespace raystack::test
