#include "commands/commands.h"

#include "render/fireflies.h"
#include "render/scan.h"
#include "report/find_report.h"
#include "report/text_report.h"
#include "shell/long_job.h"
#include "shell/output.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace raystack::cli {
namespace {

ExitCode conclude_scan(const Arguments& arguments, const Job& job, const LongRun& run) {
    const Settings& settings = job.scene->settings;
    const std::vector<Finding> findings = with_leads(*job.device, *job.scene, run.harvest.findings);
    const int samples = run.samples;

    std::vector<Outlier> outliers;
    if (arguments.find.outliers && samples > 0)
        outliers = explained_outliers(*job.device, *job.scene, run.harvest.sums.pixels);
    if (arguments.options.json) {
        Json report{{"device", job.device->kind()},      {"width", settings.width},
                    {"height", settings.height},         {"spp", samples},
                    {"findings", json_report(findings)}, {"warnings", job.warnings}};
        if (arguments.find.outliers) report["outliers"] = json_report(outliers);
        run.add_to(report);
        print(report);
    } else {
        print_warnings(job.warnings);
        print(fmt::format("Scanned {}x{} at {} spp on {}.\n{}", settings.width, settings.height, samples,
                          run.ranks.size() > 1 ? run.devices(job) : job.device->kind(),
                          text_report(findings)));
        if (!findings.empty() && findings.front().pixel) {
            const Finding& first = findings.front();
            print(
                fmt::format("To see the first, run trace with the same flags and --pixel {},{} --sample {}\n",
                            first.pixel->x, first.pixel->y, first.sample.value_or(0)));
        }
        if (arguments.find.outliers) print("\n" + text_report(outliers));
        if (!outliers.empty() && outliers.front().bright && settings.integrator == Integrator::Path &&
            settings.clamp == 0)
            print(fmt::format(
                "The usual cures, which both bias the picture, are --clamp {} and --regularise 0.3\n",
                suggested_clamp(outliers)));
    }
    return findings.empty() ? Done : Found;
}

} // namespace

ExitCode run_scan(const Arguments& arguments) {
    return run_long_job(arguments, Task::Scan, std::bind_front(conclude_scan, std::cref(arguments)));
}

} // namespace raystack::cli
