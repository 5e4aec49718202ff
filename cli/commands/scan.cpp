#include "commands/commands.h"

#include "render/scan.h"
#include "report/text_report.h"
#include "shell/job.h"
#include "shell/output.h"
#include "shell/progress.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace raystack::cli {

ExitCode run_scan(const Arguments& arguments) {
    const Job job = prepare_job(arguments);
    const Settings& settings = job.scene->settings;
    Scan scan(*job.device, job.scene, job.tuning);
    for (Progress progress("Scanning"); progress.proceed(scan.schedule());) scan.step();
    const std::vector<Finding> findings = scan.findings();
    const int samples = scan.schedule().samples();

    if (arguments.options.json) {
        print(Json{{"device", job.device->kind()},
                   {"width", settings.width},
                   {"height", settings.height},
                   {"spp", samples},
                   {"findings", json_report(findings)},
                   {"warnings", job.warnings}});
    } else {
        print_warnings(job.warnings);
        print(fmt::format("Scanned {}x{} at {} spp on {}.\n{}", settings.width, settings.height, samples,
                          job.device->kind(), text_report(findings)));
        if (!findings.empty() && findings.front().pixel) {
            const Finding& first = findings.front();
            print(
                fmt::format("To see the first, run trace with the same flags and --pixel {},{} --sample {}\n",
                            first.pixel->x, first.pixel->y, first.sample.value_or(0)));
        }
    }
    if (samples < settings.spp) return Interrupted;
    return findings.empty() ? Done : Found;
}

} // namespace raystack::cli
