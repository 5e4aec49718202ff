#include "renderer/render/planted_tracer.h"

#include "analysis/difference.h"
#include "capture/host_buffer.h"
#include "device/film_pixel.h"
#include "find/outliers.h"
#include "renderer/render/on_device.h"
#include "renderer/render/planted_screen.h"
#include "support/file.h"

#include <gmock/gmock.h>

#include <sstream>

namespace raystack::test {

namespace {

using testing::HasSubstr;

constexpr int planted_samples = 16;

/// A glass block, whose faces reflect totally from inside, on a tilted floor.
Scene planted_scene(Fault fault) {
    Scene scene = dark_stage();
    scene.settings.width = scene.settings.height = 24;
    scene.settings.depth = 5;
    scene.settings.stack = static_cast<int>(fault) + 1;
    scene.environment.strength = 1;
    scene.environment.color = splat(0.5F);
    add_object(scene, Shape::Plane, lambertian(splat(0.6F)), {.rotation = {7, 0, 11}, .scale = splat(50)});
    add_object(scene, Shape::Box, glass(0),
               {.translation = {0, 1.2F, 0}, .rotation = {0, 30, 0}, .scale = splat(0.6F)});
    add_light(scene, {.intensity = 20}, {3, 5, 2}, {});
    view(scene, {}, {0, 4, 5}, {0, 0.6F, 0});
    return scene;
}

/// Runs the planted tracer on this thread.
class Hunt {
public:
    explicit Hunt(Fault fault) : scene_(shared_device(DeviceChoice::Cpu).load(planted_scene(fault))) {}

    std::vector<Finding> scan() {
        const HostBuffer buffer(
            {.mode = probe::Mode::Scanning, .capacity = 1 << 16, .detail_capacity = 1 << 16});
        spreads_.clear();
        for (int y = 0; y < side(); ++y) {
            for (int x = 0; x < side(); ++x) {
                FilmPixel pixel{};
                for (int sample = 0; sample < planted_samples; ++sample)
                    pixel.add(sample, run(buffer, {x, y}, sample), false);
                spreads_.push_back({luminance(pixel.mean(planted_samples)), pixel.brightest, pixel.darkest,
                                    pixel.brightest_sample, pixel.darkest_sample});
            }
        }
        return findings_of(read(buffer));
    }

    /// Of the last scan.
    std::vector<Outlier> outliers() const { return find_outliers(side(), side(), spreads_, 5); }

    Capture capture(Pixel pixel, int sample) {
        const HostBuffer buffer({.mode = probe::Mode::Capturing,
                                 .capacity = 1 << 16,
                                 .detail_capacity = 1 << 16,
                                 .choice = probe::Choice::Everyone});
        run(buffer, pixel, sample);
        return read(buffer);
    }

    int side() const { return scene_->settings.width; }

private:
    kernel::SampleResult run(const HostBuffer& buffer, Pixel pixel, int sample) {
        probe::host_thread = {.control = buffer.control(), .block = threads_++};
        const kernel::SampleResult result =
            kernel::run_sample<planted_integrate>(scene_->view, pixel.x, pixel.y, sample);
        probe::host_thread = {};
        return result;
    }

    static Capture read(const HostBuffer& buffer) {
        Capture capture = to_capture(buffer.read());
        capture.launches.emplace_back();
        return capture;
    }

    std::shared_ptr<const ResidentScene> scene_;
    std::vector<PixelSpread> spreads_;
    U32 threads_ = 0;
};

/// The comment on that line of the planted tracer.
std::string marks_at(const Site& site) {
    if (!site.file.ends_with("planted_tracer.h")) return site.file;
    std::istringstream text(read_file(source_path("tests/renderer/render/planted_tracer.h")));
    std::string line;
    for (int number = 0; number < site.line; ++number) std::getline(text, line);
    return line.find("//") != std::string::npos ? line.substr(line.find("//")) : "no mark in: " + line;
}

struct Planted {
    Fault fault;
    const char* mark;
    FindingKind kind;
    const char* lead = nullptr; ///< the value behind the finding, if that is where the fault is
};

const auto planted_findings = std::to_array<Planted>({
    {Fault::ZeroPdf, "ZeroPdf", FindingKind::Inf, "pdf"},
    {Fault::NegativePdf, "NegativePdf", FindingKind::Negative},
    {Fault::ZeroNormal, "ZeroNormal", FindingKind::Nan, "blended"},
    {Fault::NegativeRoot, "NegativeRoot", FindingKind::Nan, "radicand"},
    {Fault::SelfIntersection, "SelfIntersection", FindingKind::SelfIntersection},
    {Fault::UnclampedCosine, "UnclampedCosine", FindingKind::Negative},
    {Fault::SwallowedNan, "SwallowedNan", FindingKind::Nan},
    {Fault::Overflow, "Overflow", FindingKind::StackOverflow},
    {Fault::Underflow, "Underflow", FindingKind::StackUnderflow},
    {Fault::StretchedDirection, "StretchedDirection", FindingKind::CheckFailed},
    {Fault::EndlessLoop, "EndlessLoop", FindingKind::RunawayLoop},
});

using PlantedFinding = testing::TestWithParam<Planted>;
INSTANTIATE_TEST_SUITE_P(, PlantedFinding, testing::ValuesIn(planted_findings),
                         [](const auto& test) { return std::string(test.param.mark); });

TEST_P(PlantedFinding, AScanComesToThePlantedLine) {
    const Planted& planted = GetParam();
    Hunt hunt(planted.fault);
    const std::vector<Finding> findings = hunt.scan();
    ASSERT_FALSE(findings.empty());
    const Finding& first = findings.front();
    EXPECT_EQ(first.kind, planted.kind) << first.message;
    if (planted.lead == nullptr) {
        EXPECT_THAT(marks_at(first.site), HasSubstr(planted.mark));
        return;
    }
    const std::optional<WatchedValue> lead =
        findings_of(hunt.capture(*first.pixel, *first.sample)).at(0).lead;
    ASSERT_TRUE(lead);
    EXPECT_EQ(lead->site.name, planted.lead);
    EXPECT_THAT(marks_at(lead->site), HasSubstr(planted.mark));
}

#ifdef RAYSTACK_HAS_CUDA
TEST_P(PlantedFinding, TheScreenSuspectsJustThosePixels) {
    if (const auto why = absence_of(DeviceChoice::Cuda)) GTEST_SKIP() << *why;
    Hunt hunt(GetParam().fault);
    std::vector<U8> expected(static_cast<std::size_t>(hunt.side()) * hunt.side());
    for (const Finding& finding : hunt.scan())
        for (const Pixel pixel : finding.pixels) expected[pixel.y * hunt.side() + pixel.x] = 1;
    const auto scene = shared_device(DeviceChoice::Cuda).load(planted_scene(GetParam().fault));
    EXPECT_EQ(screen_planted(scene->view, planted_samples), expected);
}
#endif

TEST(PlantedFaults, WithoutOneThereIsNoFindingAndNoBrightOutlier) {
    Hunt hunt(Fault::None);
    EXPECT_TRUE(hunt.scan().empty());
    EXPECT_EQ(std::ranges::count(hunt.outliers(), true, &Outlier::bright), 0);
}

TEST(PlantedFaults, AFireflyIsBlamedOnItsPdf) {
    Hunt hunt(Fault::TinyPdf);
    EXPECT_TRUE(hunt.scan().empty());
    const std::vector<Outlier> outliers = hunt.outliers();
    ASSERT_FALSE(outliers.empty());
    const Capture capture = hunt.capture(outliers[0].pixel, outliers[0].sample);
    const std::optional<Culprit> culprit =
        culprit_of(outliers[0], build_ray_tree(capture, capture.tracks.at(0)));
    ASSERT_TRUE(culprit);
    EXPECT_THAT(marks_at(culprit->site), HasSubstr("TinyPdf"));
    EXPECT_EQ(culprit->reason, "multiplies the throughput by 600"); // the albedo, over a thousandth
}

TEST(PlantedFaults, AMissingCosineIsTheFirstValueThatDiffers) {
    constexpr Pixel on_floor{2, 21};
    const CaptureDifference difference = compare_captures(Hunt(Fault::None).capture(on_floor, 0),
                                                          Hunt(Fault::MissingCosine).capture(on_floor, 0));
    ASSERT_TRUE(difference.first);
    EXPECT_THAT(marks_at(difference.first->step.site), HasSubstr("MissingCosine"));
}

} // namespace

} // namespace raystack::test
