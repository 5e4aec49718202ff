#include "commands/commands.h"

#include "capture/capture_file.h"
#include "format/kernel_sources.h"
#include "format/packed_scene.h"
#include "render/render.h"
#include "render/replay.h"
#include "shell/job.h"
#include "shell/output.h"
#include "shell/progress.h"
#include "support/error.h"

#include <fmt/core.h>

namespace raystack::cli {
namespace {

SavedImage render_image(const Job& job) {
    Render render(*job.device, job.scene, job.tuning);
    for (Progress progress("Rendering"); progress.proceed(render.schedule());) render.step();
    const Image film = render.develop().image;
    const Settings& settings = job.scene->settings;
    return to_saved_image(film, render.schedule().samples(),
                          settings.auto_exposure ? automatic_exposure(film) : settings.exposure,
                          settings.tone_map);
}

void save(const Arguments& arguments, const Job& job, Capture& capture) {
    capture = with_kernel_sources(std::move(capture));
    capture.seed = job.scene->settings.seed;
    if (arguments.share.pack) capture.packed_scene = pack_scene(job.source);
    if (arguments.share.image) capture.image = render_image(job);
    save_capture(*arguments.output, capture);
}

} // namespace

ExitCode run_trace(const Arguments& arguments) {
    if (arguments.output) require_output(*arguments.output, ".rcapture");
    if (!arguments.output && (arguments.share.pack || arguments.share.image))
        throw InputError("--pack and --image say what a saved capture holds, so they need -o FILE.rcapture");
    check_exports(arguments.share);
    if (std::error_code ignored;
        arguments.share.obj && equivalent(*arguments.share.obj, arguments.input, ignored))
        throw InputError("--obj would replace the model that is being traced", arguments.input);
    const Job job = prepare_job(arguments, {Use::Render, Use::Probe});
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

    if (arguments.output) save(arguments, job, *capture);
    write_exports(arguments.share, *capture, arguments.sample);
    print_capture(arguments, *capture, job.warnings);
    return Done;
}

} // namespace raystack::cli
