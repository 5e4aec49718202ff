#include "commands/commands.h"

#include "device/device_name.h"
#include "render/bias_check.h"
#include "render/build_comparison.h"
#include "render/replay.h"
#include "report/compare_report.h"
#include "report/table.h"
#include "shell/job.h"
#include "shell/map_file.h"
#include "shell/output.h"
#include "shell/progress.h"
#include "support/error.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <ranges>

namespace raystack::cli {
namespace {

void check_compare_flags(const Arguments& arguments) {
    const CompareArguments& compare = arguments.compare;
    if (compare.against == "path" && (compare.pixel || compare.causes))
        throw InputError(
            "--pixel and --causes explain two builds; for part of a test for bias, use --region");
    if (compare.pixel && (arguments.output || compare.causes))
        throw InputError("--pixel explains one pixel, so it takes neither -o nor --causes");
    if (arguments.sample && !compare.pixel) throw InputError("--sample needs --pixel");
    if (arguments.output) require_map_file(*arguments.output);
}

/// Applies the words that name a build, and returns the device if one is named.
std::optional<std::string> apply_against(std::string_view words, Kernel& kernel) {
    std::optional<std::string> device;
    const std::string all = words.empty() ? "," : std::string(words); // so that nothing is an empty word
    for (const auto part : std::views::split(all, ',')) {
        const std::string word(part.begin(), part.end());
        try {
            if (word == "cpu" || card_named(word))
                device = word;
            else
                apply_build("--against", word, kernel);
        } catch (const InputError&) {
            throw InputError(
                fmt::format("--against takes path alone, or any of strict, fused, fast, optimised, "
                            R"(debug, cpu and cuda, not "{}")",
                            word));
        }
    }
    return device;
}

void print_comparison(const Arguments& arguments, const Job& job, const SideNames& names, Json json,
                      const std::string& text) {
    if (arguments.options.json) {
        json.update({{"a", names.a},
                     {"b", names.b},
                     {"width", job.source.settings.width},
                     {"height", job.source.settings.height},
                     {"warnings", job.warnings}});
        return print(json);
    }
    print_warnings(job.warnings);
    print(text_table({{"A", names.a}, {"B", names.b}}, "") + "\n" + text);
}

ExitCode test_for_bias(const Arguments& arguments, Job& job) {
    BiasCheck check(*job.device, job.source, job.tuning);
    for (Progress progress("Comparing"); !check.finished() && progress.proceed(check.progress());)
        check.step();
    if (!check.can_report()) return Interrupted;
    const BiasReport report = check.report(arguments.tolerance);
    if (!check.finished())
        job.warnings.push_back(
            fmt::format("interrupted after {} of {} batches", report.batches, bias_batches));

    std::string text = text_report(report);
    if (arguments.output)
        text += save_map(*arguments.output, report.map, bias_legend(report.map), check.picture());
    const Side reference{job.device.get(), job.device->load(with_reference_tracer(job.source))};
    print_comparison(arguments, job, {name_of({job.device.get(), job.scene}), name_of(reference)},
                     json_report(report), text);
    if (!check.finished()) return Interrupted;
    return report.biased() ? Found : Done;
}

ExitCode compare_pixel(const Arguments& arguments, const Job& job, const Side& a, const Side& b) {
    const Pixel pixel = *arguments.compare.pixel;
    const Cause cause =
        cause_at(a, b, pixel, arguments.sample ? std::optional(chosen_sample(arguments, job)) : std::nullopt);
    const CaptureDifference steps =
        compare_captures(replay_sample(*a.device, *a.scene, pixel, cause.sample),
                         replay_sample(*b.device, *b.scene, pixel, cause.sample), {.same_source = true});
    const bool equal = cause.change <= arguments.tolerance;
    const bool explained = cause.change > 0 || !steps.equal();

    Json json = json_report(steps);
    json.update({{"equal", equal}, {"cause", explained ? json_report(cause) : Json()}});
    print_comparison(arguments, job, {name_of(a), name_of(b)}, json,
                     explained ? text_report(cause, {}) + "\n" + text_report(steps, {})
                               : fmt::format("Pixel {},{} is the same in both.\n", pixel.x, pixel.y));
    return equal ? Done : Found;
}

ExitCode compare_frames(const Arguments& arguments, Job& job, const Side& a, const Side& b) {
    BuildComparison comparison(a, b, arguments.compare.causes.value_or(BuildComparison::usual_causes),
                               arguments.tolerance, job.tuning);
    for (Progress progress("Rendering"); comparison.rendering() && progress.proceed(comparison.progress());)
        comparison.step();
    if (comparison.rendering()) return Interrupted;
    for (Progress progress("Explaining"); !comparison.finished() && progress.proceed(comparison.progress());)
        comparison.step();
    const Changes& changes = comparison.changes();
    if (!comparison.finished())
        job.warnings.push_back(fmt::format("interrupted after {} of the causes", changes.explained()));

    std::string text = text_report(changes, {});
    if (!changes.causes.empty()) {
        const Pixel worst = changes.causes.front().worst.pixel;
        text += fmt::format("For its steps, use --pixel {},{}\n", worst.x, worst.y);
    }
    if (arguments.output)
        text += save_map(*arguments.output, changes.map, change_legend, comparison.picture());
    print_comparison(arguments, job, {name_of(a), name_of(b)}, json_report(changes), text);
    if (!comparison.finished()) return Interrupted;
    return changes.changed > 0 ? Found : Done;
}

} // namespace

ExitCode run_compare(const Arguments& arguments) {
    check_compare_flags(arguments);
    const std::string& against = arguments.compare.against;
    if (against == "path") {
        Job job = prepare_job(arguments);
        return test_for_bias(arguments, job);
    }
    Kernel unused;
    const std::optional<std::string> kind = apply_against(against, unused); // before anything is compiled
    Job job = prepare_job(arguments, {Use::Render, Use::Probe});
    std::unique_ptr<Device> other_device;
    if (kind && (kind != job.device->kind() || !arguments.options.remote.host.empty()))
        other_device = open_named_device(*kind, arguments.options.cpu_threads); // always this machine's

    Scene other = job.source;
    apply_against(against, other.kernel);
    if (!other_device && other.kernel == job.source.kernel)
        job.warnings.emplace_back("both sides are the same build on the same device");
    Device& device = other_device ? *other_device : *job.device;
    const Side a{job.device.get(), job.scene};
    const Side b{&device, load_variant(job, device, other, {Use::Render, Use::Probe})};
    return arguments.compare.pixel ? compare_pixel(arguments, job, a, b)
                                   : compare_frames(arguments, job, a, b);
}

} // namespace raystack::cli
