#include "shell/kernel_failure.h"

#include "capture/capture_file.h"
#include "format/kernel_sources.h"
#include "render/post_mortem.h"
#include "report/json_fields.h"
#include "report/look_report.h"
#include "report/text_report.h"
#include "shell/job.h"
#include "shell/lines.h"
#include "shell/output.h"
#include "support/file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace raystack::cli {
namespace {

void print_failure(const Error& error, const Json& more, const std::string& text, bool json) {
    Json report = json_report(error);
    report.update(more);
    if (json)
        print(report);
    else
        fmt::print(stderr, "{}raystack: {}\n", text, printable(error.what()));
}

void explain_build(const BuildError& error, bool json) {
    Json diagnostics = Json::array();
    for (const auto& [is_error, file, line, message] : error.report().diagnostics) {
        diagnostics.push_back({{"severity", is_error ? "error" : "warning"},
                               {"message", message},
                               {"file", file.empty() ? Json() : Json(file)},
                               {"line", line > 0 ? Json(line) : Json()}});
    }
    const std::string& output = error.report().output;
    print_failure(error, {{"diagnostics", diagnostics}, {"compiler", abridged(output, 16384)}},
                  excerpt_of(output, 30, "  | "), json);
}

/// The last few steps, each with its place.
std::vector<std::pair<Site, std::string>> last_records(const Capture& capture) {
    constexpr std::size_t most = 12;
    std::vector<std::pair<Site, std::string>> records;
    for (const Track& track : capture.tracks) {
        for (std::size_t step = track.events.size(); step-- > 0 && records.size() < most;) {
            const Event& event = track.events[step];
            if (event.kind == EventKind::ScopeEnd || event.kind == EventKind::More) continue;
            records.emplace(records.begin(), capture.sites[event.site], step_text(capture, track, step));
        }
    }
    return records;
}

void explain_fault(const KernelFault& fault, const Arguments& arguments) {
    const auto [error, capture] = examine(fault, open_input(arguments).scene,
                                          *open_device(DeviceChoice::Cpu, arguments.options.cpu_threads));
    Json more{{"pixel", nullptr}, {"sample", nullptr}, {"records", Json::array()}};
    std::string text;
    if (capture) {
        more["pixel"] = *capture->pixel;
        more["sample"] = or_null(capture->tracks.at(0).sample);
        text = capture->dropped > 0 ? "The last records that fitted:\n" : "The last records:\n";
        for (const auto& [site, step] : last_records(*capture)) {
            more["records"].push_back({{"text", step}, {"file", site.file}, {"line", site.line}});
            text += fmt::format("  {:<24} {}\n", short_place(site), printable(step));
        }
        if (arguments.output && extension_of(*arguments.output) == ".rcapture")
            save_capture(*arguments.output, with_kernel_sources(*capture));
    }
    print_failure(error, more, text, arguments.options.json);
}

} // namespace

ExitCode run_explaining_kernels(Command& command, const Arguments& arguments) {
    try {
        return command(arguments);
    } catch (const BuildError& error) {
        explain_build(error, arguments.options.json);
        return BadInput;
    } catch (const KernelFault& fault) {
        explain_fault(fault, arguments);
        return ProgramFailure;
    }
}

} // namespace raystack::cli
