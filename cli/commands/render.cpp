#include "commands/commands.h"

#include "image/image_file.h"
#include "report/text_report.h"
#include "shell/long_job.h"
#include "shell/output.h"
#include "support/file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace raystack::cli {
namespace {

ExitCode conclude_render(const Arguments& arguments, Job& job, const LongRun& run) {
    const std::filesystem::path& output = *arguments.output;
    const Settings& settings = job.scene->settings;
    const Developed& film = *run.film;
    const bool exposed = extension_of(output) == ".png";
    const bool automatic = exposed && settings.auto_exposure;
    const float exposure = automatic ? automatic_exposure(film.image) : settings.exposure;
    save_image(output, film.image, exposure, settings.tone_map);

    if (film.flagged > 0)
        job.warnings.push_back(
            fmt::format("{} of the pixels had a finding; raystack scan lists them", film.flagged));

    if (arguments.options.json) {
        Json report{{"device", job.device->kind()},
                    {"device_name", job.device->name()},
                    {"width", settings.width},
                    {"height", settings.height},
                    {"spp", run.samples},
                    {"rays", film.rays},
                    {"seconds",
                     {{"load", job.load_seconds},
                      {"build", job.build_seconds},
                      {"compile", job.compiled ? job.compiled->seconds : 0},
                      {"render", run.seconds}}},
                    {"exposure", exposed ? json_number(exposure) : Json()},
                    {"flagged", film.flagged},
                    {"warnings", job.warnings}};
        run.add_to(report);
        print(report);
    } else {
        print_warnings(job.warnings);
        print(fmt::format("Wrote {}: {}x{}, {} spp, in {:.2f} s on {}, {:.1f} million rays a second.\n",
                          printable(output.string()), settings.width, settings.height, run.samples,
                          run.seconds, printable(run.devices(job)),
                          static_cast<double>(film.rays - run.earlier_rays) / std::max(run.seconds, 1e-9) /
                              1e6));
        if (std::ranges::all_of(film.image.pixels, [](Color pixel) { return pixel == Color{}; }))
            print(std::string("It is black: no light reaches the camera. --env 1,1,1 adds a sky.\n"));
        else if (automatic)
            print(fmt::format("Exposure set automatically to {:+.1f} stops; --exposure overrides it.\n",
                              exposure));
    }
    return Done;
}

} // namespace

ExitCode run_render(const Arguments& arguments) {
    require_image_format(*arguments.output);
    return run_long_job(arguments, Task::Render, std::bind_front(conclude_render, std::cref(arguments)));
}

} // namespace raystack::cli
