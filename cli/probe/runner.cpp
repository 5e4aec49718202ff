#include "probe/runner.h"

#include "capture/capture_file.h"
#include "capture/journal.h"
#include "image/raster_file.h"
#include "probe/workspace.h"
#include "probe/written_image.h"
#include "support/file.h"

#include <fmt/core.h>

#include <bit>
#include <cstring>

namespace raystack::cli {
namespace {

namespace fs = std::filesystem;

Ending start(const Runner& runner, const Request& request) try {
    return run_process({.command = runner.command,
                        .environment = {{"RAYSTACK_OUTPUT", runner.journal},
                                        {"RAYSTACK_CAPTURE", terms_of(request)},
                                        {"RAYSTACK_LIVE", runner.arguments.live.value_or("")}},
                        .time_limit = runner.arguments.time_limit,
                        .shares_input = true,
                        .relays = runner.arguments.relay,
                        .should_stop = asked_to_stop});
} catch (const std::system_error& error) {
    const std::string& program = runner.command.front();
    const bool is_here = program.find('/') == std::string::npos && fs::exists(program);
    throw InputError(
        fmt::format("cannot run: {}{}", error.code().message(), is_here ? "; write ./" + program : ""),
        program);
}

/// Empty if it ended well.
std::string describe(const Ending& ending, double time_limit) {
    if (ending.interrupted) return "the program was interrupted";
    if (ending.timed_out)
        return fmt::format("the program was stopped at the time limit of {:g} s (--time-limit)", time_limit);
    if (ending.signal)
        return fmt::format("the program was ended by signal {} ({})", *ending.signal,
                           strsignal(*ending.signal));
    return ending.exit_code == 0 ? "" : fmt::format("the program exited with code {}", *ending.exit_code);
}

void note_failure(Run& run, double time_limit) {
    const ProgramRun& program = *run.capture.program;
    std::string cause = describe(run.ending, time_limit);
    if (cause.empty() && program.failure.empty()) return;
    const Site site = program.failed_launch ? run.capture.launches[*program.failed_launch].site : Site{};
    if (program.failure.empty()) {
        add_failure(run.capture, cause);
        if (program.failed_launch) cause += ", while running " + site.name;
    } else {
        cause = program.failure + (cause.empty() ? "" : "; " + cause);
    }
    run.failure = site.line > 0 ? Error(cause, site.file, site.line) : Error(cause);
}

void add_image_file(Capture& capture, const fs::path& path) try {
    add_image(capture, to_published(path.filename(), decode_raster(read_file(path), path)));
} catch (const InputError& error) {
    add_warning(capture, fmt::format("the program's image is left out: {}", error.what()));
}

void gather_output(Run& run, const std::optional<fs::path>& named, const ImageWatch& watch) {
    std::optional<PrintedImage> printed = find_printed_image(run.ending.out);
    run.printed = printed ? printed->text : run.ending.out;
    if (printed) run.printed_image = fmt::format("{}x{}", printed->raster.width, printed->raster.height);
    if (run.ending.overflowed)
        add_warning(run.capture, "only the first 512 MiB that the program printed are kept");
    if (!run.capture.program->images.empty()) return;

    const std::optional<fs::path> written = watch.newest_change();
    if (named) {
        if (!written && fs::exists(*named))
            add_warning(run.capture, named->string() + " was not written during this run");
        add_image_file(run.capture, *named);
    } else if (printed) {
        add_image(run.capture, to_published("stdout", std::move(printed->raster)));
    } else if (written) {
        add_image_file(run.capture, *written);
    }
}

Run run_once(const Runner& runner, const Request& request) {
    fs::remove(runner.journal);
    const ImageWatch watch(runner.arguments.image);
    Run run{runner.command, request, start(runner, request)};
    run.reached_probe = fs::exists(runner.journal) && !fs::is_empty(runner.journal);
    try {
        if (run.reached_probe) run.capture = load_capture(runner.journal);
    } catch (const InputError& error) {
        throw DeviceError("cannot read what the program recorded: " + error.cause());
    }
    if (!run.capture.program) run.capture.program.emplace();
    note_failure(run, runner.arguments.time_limit);
    gather_output(run, runner.arguments.image, watch);
    return run;
}

} // namespace

Run Runner::run(Request request) const {
    const int first_size = request.records;
    Run run = run_once(*this, request);
    while (run.capture.dropped > 0 && request.records < most_records && !run.ending.timed_out &&
           !run.ending.interrupted && !run.capture.program->frame) {
        const std::uint64_t needed =
            std::max<std::uint64_t>(request.records + run.capture.dropped, 4ULL * request.records);
        request.records = static_cast<int>(std::bit_ceil(std::min<std::uint64_t>(needed, most_records)));
        run = run_once(*this, request);
    }
    if (request.records != first_size) {
        add_warning(run.capture,
                    fmt::format("{} records were too few, so the program was run again with room for {}{}",
                                first_size, request.records,
                                request.records == most_records ? ", which is the limit" : ""));
    }
    return run;
}

} // namespace raystack::cli
