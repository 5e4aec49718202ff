#include "commands/commands.h"

#include "analysis/history.h"
#include "capture/capture_file.h"
#include "capture/journal.h"
#include "capture/program_sources.h"
#include "device/device_name.h"
#include "image/image_file.h"
#include "probe/build.h"
#include "probe/choice.h"
#include "probe/compile_error.h"
#include "probe/mirror.h"
#include "probe/probe_report.h"
#include "probe/remote_probe.h"
#include "probe/workspace.h"
#include "probe/written_image.h"
#include "report/text_report.h"
#include "shell/lines.h"
#include "shell/output.h"
#include "support/file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace raystack::cli {
namespace {

void check_files(const Arguments& arguments) {
    const ProbeArguments& probe = arguments.probe;
    for (const std::filesystem::path& source : probe.sources)
        if (!probe.build_command) read_file(source); // which may write it
    if (arguments.output) require_output(*arguments.output, ".rcapture");
    if (probe.against_output) require_output(*probe.against_output, ".rcapture");
    if (probe.live) require_writable(*probe.live / "journal");
    check_exports(arguments.share);
    if (probe.stdout_file) require_writable(*probe.stdout_file);
    if (probe.save_image) {
        require_image_format(*probe.save_image);
        require_writable(*probe.save_image);
    }
}

struct Builds {
    BuildKind a, b;
    SideNames names;
};

Builds plan_builds(const Arguments& arguments) {
    const ProbeArguments& probe = arguments.probe;
    const bool across = probe.against == "cpu" || probe.against == "cuda";
    Builds builds{{.cuda = card_named(arguments.options.device).has_value(), .debug = probe.debug}};
    if (arguments.options.device == "auto")
        builds.a.cuda = across ? probe.against == "cpu" : can_build_for_cuda();
    builds.b = {across ? probe.against == "cuda" : builds.a.cuda, probe.against == "debug",
                probe.against == "disabled"};
    builds.names = {builds.a.cuda ? "cuda" : "cpu", probe.against.value_or("")};
    if (builds.b.debug) builds.names.a = "release";
    if (builds.b.disabled) builds.names.a = "probed";
    require_tools(builds.a);
    if (probe.against) require_tools(builds.b);
    return builds;
}

ProbeResult build_and_run(const Arguments& arguments) {
    const ProbeArguments& probe = arguments.probe;
    const Workspace workspace;
    for (const std::string& assignment : probe.environment) {
        const std::size_t sign = assignment.find('=');
        setenv(assignment.substr(0, sign).c_str(), assignment.substr(sign + 1).c_str(), 1);
    }
    if (arguments.options.device.starts_with("cuda:")) choose_card(*card_named(arguments.options.device));
    if (probe.build_command) run_build_command(probe);
    Runner a{probe, probe.command, probe.live.value_or(workspace.path()) / "journal"};
    const std::filesystem::path folder = probe.builds.value_or(workspace.path());
    Runner b = a;
    Builds builds;
    if (probe.sources.empty()) {
        builds.names.a = a.command.front();
        b.command.erase(b.command.begin());
    } else {
        builds = plan_builds(arguments);
        a.command.insert(a.command.begin(), build_program(probe, builds.a, folder));
    }
    if (probe.against) b.command.insert(b.command.begin(), build_program(probe, builds.b, folder));
    if (probe.against_program) b.command.insert(b.command.begin(), builds.names.b = *probe.against_program);
    if (builds.names.a == builds.names.b) builds.names.b += " again";
    if (builds.names.a.size() > 24 || builds.names.b.size() > 24) builds.names = {"first", "second"};

    Request request = probe.request;
    request.outputs = probe.against || probe.against_program;
    ProbeResult result{run_chosen(a, request)};
    if (request.outputs && result.run.reached_probe && !asked_to_stop()) {
        const DiffOptions options{arguments.tolerance, probe.against.has_value()};
        result.comparison = compare_builds({a, b, builds.names, builds.b.disabled, options}, result.run);
    }
    return result;
}

/// A compiler that was given relative names most likely ran here, or where it left the program.
void save_run(const std::filesystem::path& path, Run& run) {
    if (!run.reached_probe) return;
    read_program_sources(run.capture, {".", std::filesystem::path(run.command.front()).parent_path()});
    save_capture(path, run.capture);
}

void save_files(const Arguments& arguments, Run& run) {
    const ProbeArguments& probe = arguments.probe;
    if (probe.stdout_file) write_file(*probe.stdout_file, run.ending.out);
    if (probe.save_image && run.capture.program->images.empty()) {
        add_warning(run.capture,
                    "--save-image has nothing to write: the program published no image and wrote none");
    } else if (probe.save_image) {
        save_published(*probe.save_image, run.capture.program->images.front());
    }
    if (arguments.output) save_run(*arguments.output, run);
    if (run.reached_probe) write_exports(arguments.share, run.capture, arguments.sample);
}

/// Leaves the sample and the history in the result only if the capture has them.
std::optional<InputError> choose_detail(const Arguments& arguments, ProbeResult& result) try {
    require_sample(arguments, result.run.capture);
    result.sample = arguments.sample;
    if (arguments.history) history_of(result.run.capture, *arguments.history, result.sample);
    result.history = arguments.history;
    if (arguments.look.until) require_names(*arguments.look.until, result.run.capture);
    result.questions = arguments.look;
    return {};
} catch (const InputError& error) {
    return error;
}

ExitCode fail(const Error& error, ExitCode code, Json report, bool json) {
    if (json) {
        report.update(json_report(error));
        print(report);
    } else {
        fmt::print(stderr, "raystack: {}\n", printable(error.what()));
    }
    return asked_to_stop() ? Interrupted : code;
}

ExitCode conclude(const Arguments& arguments, ProbeResult result) {
    save_files(arguments, result.run);
    if (arguments.probe.against_output && result.comparison)
        save_run(*arguments.probe.against_output, result.comparison->b);
    const std::optional<InputError> no_detail = choose_detail(arguments, result);
    const bool json = arguments.options.json;
    const bool reports = !arguments.probe.relay;
    const Json report = json && reports ? json_report(result) : Json::object();
    if (!json && reports) print(text_report(result));

    const std::optional<Comparison>& comparison = result.comparison;
    const auto of_b = [&](const Error& error) {
        return Error(fmt::format("in {}, {}", comparison->names.b, error.cause()), error.file(),
                     error.line());
    };
    if (result.run.failure) return fail(*result.run.failure, ProgramFailure, report, json);
    if (comparison && comparison->b.failure)
        return fail(of_b(*comparison->b.failure), ProgramFailure, report, json);
    if (const auto mismatch = find_mismatch(result.run)) return fail(*mismatch, BadInput, report, json);
    if (comparison && !comparison->disabled && !comparison->b.reached_probe)
        return fail(of_b(*find_mismatch(comparison->b)), BadInput, report, json);
    if (no_detail) return fail(*no_detail, BadInput, report, json);

    if (json) print(report);
    if (asked_to_stop()) return Interrupted;
    return !findings_of(result.run.capture).empty() || (comparison && !comparison->equal()) ? Found : Done;
}

} // namespace

ExitCode run_probe(const Arguments& arguments) {
    if (arguments.probe.mirror) return run_probe(in_mirror(arguments));
    const bool json = arguments.options.json;
    check_files(arguments);
    if (!arguments.options.remote.host.empty()) return probe_remotely(arguments);
    try {
        return conclude(arguments, build_and_run(arguments));
    } catch (const CompileError& error) {
        if (!json && !arguments.probe.relay) fmt::print(stderr, "{}", excerpt_of(error.output(), 30, "  | "));
        return fail(error, BadInput, {{"compiler", abridged(error.output(), 16384)}}, json);
    } catch (const DeviceError& error) {
        return fail(error, ProgramFailure, Json::object(), json);
    }
}

} // namespace raystack::cli
