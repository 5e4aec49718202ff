#include "examples/example.h"

#include "support/file.h"

#include <algorithm>

namespace raystack::test {
namespace {

constexpr int width = 192, height = 128;
constexpr auto fused_file = "debug_release/fused_cutoff.cu";

/// Of two PFM files, whose rows run upwards.
Pixels differing_pixels(const std::string& a, const std::string& b) {
    constexpr std::size_t pixel = 3 * sizeof(float);
    Pixels differing;
    for (int i = 0; i < width * height; ++i) {
        const std::size_t at = a.size() - (width * height - i) * pixel;
        if (a.compare(at, pixel, b, at, pixel) != 0) differing.insert({i % width, height - 1 - i / width});
    }
    return differing;
}

/// Side a fuses, and side b does not.
void expect_flip_by_one_ulp(const Report& report) {
    const double exact = double{0.2F} - double{0.2F} * 0.75;
    const float twice_rounded = 0.2F - static_cast<float>(double{0.2F} * 0.75);
    const Report& first = report.at("first");
    EXPECT_EQ(first.at("name"), "transmitted");
    EXPECT_EQ(first.at("line"), line_with(fused_file, "// first difference"));
    EXPECT_EQ(first.at("a").get<float>(), static_cast<float>(exact));
    EXPECT_EQ(first.at("b").get<float>(), twice_rounded);
    EXPECT_EQ(first.at("ulps"), 1);
    EXPECT_EQ(report.at("branch").at("line"), line_with(fused_file, "// first branch"));
    EXPECT_EQ(report.at("branch").at("flipped"), true);
    EXPECT_GT(report.at("images").at(0).at("differing"), 100);
    EXPECT_EQ(each(report.at("findings"), "message"), Report::array());
}

void expect_agreement(const Report& report) {
    EXPECT_EQ(report.at("equal"), true) << report.at("first");
    EXPECT_GT(report.at("compared"), 0);
    EXPECT_EQ(report.at("images").at(0).at("differing"), 0);
}

bool cpu_can_fuse() {
#ifdef __x86_64__
    return __builtin_cpu_supports("fma");
#else
    return false; // there is no -mfma
#endif
}

TEST_P(Example, AnEarlyReturnLeavesAStaleFrame) {
    constexpr auto file = "debug_release/stale_frame.cu";
    const Report report = broken(file, "--first-finding --save-image broken.pfm");
    expect_marked_findings(report, file);
    const Report& stale = finding_of(report, "unset_read");
    EXPECT_EQ(stale.at("message"), "frame->hit.reflectance was never written");
    EXPECT_GT(report.at("kernels").at(1).at("launches"), 1); // it was resumed

    // The reflection missed and returned early, and the ray that came next in its frame was never traced.
    const Report& rays = report.at("samples").at(0).at("rays");
    EXPECT_EQ(each(rays, "kind"), Report({"camera", "reflect"}));
    EXPECT_TRUE(rays.at(1).at("t").is_null());

    const Report& pixel = stale.at("pixel");
    const Report mended =
        fixed(file, "--save-image fixed.pfm --pixel " + pixel[0].dump() + "," + pixel[1].dump());
    EXPECT_EQ(mended.at("samples").at(0).at("rays").at(2).at("kind"), "refract");
    EXPECT_EQ(mended.at("samples").at(0).at("rays").at(2).at("parent"), 0); // the reflection's sibling

    // Only the wrong pixels have the finding, but for a few whose error is lost in 8 bits.
    const auto flagged = stale.at("pixels").get<Pixels>();
    const Pixels wrong = differing_pixels(read_file(folder / "broken.pfm"), read_file(folder / "fixed.pfm"));
    EXPECT_TRUE(std::ranges::includes(flagged, wrong));
    EXPECT_LT(flagged.size(), wrong.size() * 21 / 20);
}

TEST_P(Example, AFusedMultiplyAddFlipsABranch) {
    if (!on_gpu() && !cpu_can_fuse()) GTEST_SKIP() << "this CPU has no FMA";
    const std::string flags = "--against debug --cpu-flag=-mfma --cpu-flag=-ffp-contract=fast";
    const Report report = broken(fused_file, flags);
    expect_flip_by_one_ulp(report);
    if (!on_gpu()) {
        std::filesystem::rename(folder / "kept", folder / "fusing");
        build_and_probe(fused_file, "", 0); // with -ffp-contract=off, as is usual
        expect_flip_by_one_ulp(raystack("probe", "--against-program ./kept -- ./fusing", 1));
    }
    const Report& pixel = report.at("first").at("pixel");
    const std::string there = " --pixel " + pixel.at(0).dump() + "," + pixel.at(1).dump();
    expect_agreement(fixed(fused_file, flags + there));
    if (!on_gpu()) return;
    expect_flip_by_one_ulp(broken(fused_file, "--against cpu"));
    expect_agreement(fixed(fused_file, "--against cpu" + there));
}

} // namespace
} // namespace raystack::test
