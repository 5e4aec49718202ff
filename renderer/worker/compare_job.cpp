#include "worker/compare_job.h"

#include "capture/capture_file.h"
#include "render/bias_check.h"
#include "render/build_comparison.h"
#include "render/replay.h"
#include "scene/kernel_choice.h"
#include "support/error.h"

#include <algorithm>

namespace raystack {
namespace {

constexpr Tuning responsive{.launch_seconds = 0.015};

Scene with_samples(Scene scene, int samples) {
    scene.settings.spp = std::clamp(samples, 1, scene.settings.spp);
    return scene;
}

class TwoBuildsJob : public CompareJob {
protected:
    TwoBuildsJob(Device& first, Device& second, Scene scene, const protocol::OtherBuild& other)
        : a{&first, first.load(scene)} {
        scene.kernel.arithmetic = other.arithmetic;
        scene.kernel.debug = other.debug;
        b = {&second, second.load(scene)};
        for (const Side& side : {a, b})
            for (const Use use : {Use::Render, Use::Probe}) await(*side.device, side.scene, use);
    }

    Side a, b;
};

class ChangesJob final : public TwoBuildsJob {
public:
    ChangesJob(Device& first, Device& second, const Scene& scene, const protocol::AskChanges& question)
        : TwoBuildsJob(first, second, with_samples(scene, question.samples), question.other),
          comparison_(a, b, question.causes, 0, responsive) {}

    double progress() const override { return comparison_.progress(); }

private:
    std::optional<Answer> work() override {
        comparison_.step();
        if (!comparison_.finished()) return {};
        return comparison_.changes();
    }
    std::string work_stage() const override {
        return comparison_.rendering() ? "Rendering both" : "Finding the causes";
    }

    BuildComparison comparison_;
};

class CauseJob final : public TwoBuildsJob {
public:
    CauseJob(Device& first, Device& second, const Scene& scene, const protocol::AskCause& question)
        : TwoBuildsJob(first, second, with_samples(scene, question.samples), question.other),
          pixel_(question.pixel) {}

private:
    std::optional<Answer> work() override {
        constexpr int detail = 256;
        const Cause cause = cause_at(a, b, pixel_);
        const CaptureRequest request{pixel_, cause.sample - cause.sample % detail, detail};
        return protocol::ComparedPixel{cause, encode_capture(trace_pixel(*a.device, *a.scene, request)),
                                       encode_capture(trace_pixel(*b.device, *b.scene, request))};
    }
    std::string work_stage() const override { return "Replaying"; }

    Pixel pixel_;
};

class BiasJob final : public CompareJob {
public:
    BiasJob(Device& device, const Scene& scene) : check_(device, scene, responsive) {
        await(device, device.load(scene), Use::Render);
    }

    double progress() const override { return check_.progress(); }

private:
    std::optional<Answer> work() override {
        check_.step();
        if (!check_.finished()) return {};
        return check_.report();
    }
    std::string work_stage() const override { return "Rendering both"; }

    BiasCheck check_;
};

} // namespace

void CompareJob::await(Device& device, const std::shared_ptr<const ResidentScene>& scene, Use use) {
    if (needs_compiling(scene->settings, scene->code)) builds_.push_back({&device, scene, use});
}

std::optional<CompareJob::Answer> CompareJob::step() {
    if (builds_.empty()) return work();
    std::erase_if(builds_, [](const AwaitedBuild& build) {
        std::optional<BuildReport> report;
        try {
            report = build.device->build(*build.scene, build.use, 0.004);
        } catch (const DeviceError& error) {
            throw InputError(error.cause()); // there is no compiler, which harms no device
        }
        if (!report || report->succeeded) return report.has_value();
        const auto error = std::ranges::find(report->diagnostics, true, &Diagnostic::is_error);
        throw InputError("it does not compile for " + build.device->kind() + ": " + error->message);
    });
    return {};
}

std::unique_ptr<CompareJob> make_compare_job(Device& a, Device& b, const Scene& scene,
                                             const protocol::AskChanges& question) {
    return std::make_unique<ChangesJob>(a, b, scene, question);
}

std::unique_ptr<CompareJob> make_compare_job(Device& a, Device& b, const Scene& scene,
                                             const protocol::AskCause& question) {
    return std::make_unique<CauseJob>(a, b, scene, question);
}

std::unique_ptr<CompareJob> make_compare_job(Device& device, const Scene& scene,
                                             const protocol::AskBias& question) {
    return std::make_unique<BiasJob>(device, with_samples(scene, question.samples));
}

} // namespace raystack
