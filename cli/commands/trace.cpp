#include "commands/commands.h"

#include "capture/capture_file.h"
#include "render/replay.h"
#include "shell/job.h"
#include "shell/output.h"
#include "support/error.h"

#include <fmt/core.h>

namespace raystack::cli {

ExitCode run_trace(const Arguments& arguments) {
    if (arguments.output) require_output(*arguments.output, ".rcapture");
    const Job job = prepare_job(arguments);
    const int spp = job.scene->settings.spp;
    if (arguments.sample >= spp)
        throw InputError(fmt::format("--sample must be from 0 to {}, not {}; --spp gives more", spp - 1,
                                     *arguments.sample));

    // A file gets every sample's detail, unless that would crowd out the one that was asked for.
    const auto trace = [&](const CaptureRequest& request) {
        return trace_pixel(*job.device, *job.scene, request, job.tuning.block);
    };
    std::optional<Capture> capture;
    if (arguments.output || !arguments.sample) capture = trace({arguments.pixel});
    if (arguments.sample && (!capture || capture->dropped > 0))
        capture = trace({arguments.pixel, *arguments.sample, 1});

    if (arguments.output) save_capture(*arguments.output, *capture);
    print_capture(arguments, *capture, job.warnings);
    return Done;
}

} // namespace raystack::cli
