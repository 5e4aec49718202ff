#include "commands/commands.h"

#include "image/image_file.h"
#include "render/render.h"
#include "report/text_report.h"
#include "shell/job.h"
#include "shell/output.h"
#include "shell/progress.h"
#include "support/file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace raystack::cli {

ExitCode run_render(const Arguments& arguments) {
    const std::filesystem::path& output = *arguments.output;
    require_image_format(output);
    require_writable(output);
    Job job = prepare_job(arguments);
    const Settings& settings = job.scene->settings;

    Render render(*job.device, job.scene, job.tuning);
    for (Progress progress("Rendering"); progress.proceed(render.schedule());) render.step();
    const int samples = render.schedule().samples();
    const Developed film = render.develop();

    const bool exposed = extension_of(output) == ".png";
    const bool automatic = exposed && settings.auto_exposure;
    const float exposure = automatic ? automatic_exposure(film.image) : settings.exposure;
    save_image(output, film.image, exposure, settings.tone_map);

    if (samples < settings.spp)
        job.warnings.push_back(fmt::format("interrupted after {} of {} samples", samples, settings.spp));
    if (film.flagged > 0)
        job.warnings.push_back(
            fmt::format("{} of the pixels had a finding; raystack scan lists them", film.flagged));

    if (arguments.options.json) {
        print(Json{{"device", job.device->kind()},
                   {"device_name", job.device->name()},
                   {"width", settings.width},
                   {"height", settings.height},
                   {"spp", samples},
                   {"rays", film.rays},
                   {"seconds",
                    {{"load", job.load_seconds},
                     {"build", job.build_seconds},
                     {"compile", job.compiled ? job.compiled->seconds : 0},
                     {"render", render.seconds()}}},
                   {"exposure", exposed ? json_number(exposure) : Json()},
                   {"flagged", film.flagged},
                   {"warnings", job.warnings}});
    } else {
        print_warnings(job.warnings);
        print(fmt::format("Wrote {}: {}x{}, {} spp, in {:.2f} s on {} ({}), {:.1f} million rays a second.\n",
                          printable(output.string()), settings.width, settings.height, samples,
                          render.seconds(), job.device->kind(), job.device->name(),
                          static_cast<double>(film.rays) / render.seconds() / 1e6));
        if (automatic)
            print(fmt::format("Exposure set automatically to {:+.1f} stops; --exposure overrides it.\n",
                              exposure));
    }
    return samples < settings.spp ? Interrupted : Done;
}

} // namespace raystack::cli
