#include "commands/commands.h"

#include "find/false_colour.h"
#include "render/gather.h"
#include "render/render.h"
#include "report/text_report.h"
#include "shell/job.h"
#include "shell/map_file.h"
#include "shell/output.h"
#include "shell/progress.h"
#include "support/error.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace raystack::cli {

namespace {

std::optional<Layer> make_layer(const Job& job, const LayerSpec& spec) {
    Progress progress("Gathering");
    if (spec.source == LayerSpec::Source::Variance) {
        Render render(*job.device, job.scene, job.tuning);
        while (progress.proceed(render.schedule())) render.step();
        if (!render.schedule().finished()) return {};
        return variance_layer(job.scene->settings, render.sums());
    }
    Gather gather(*job.device, job.scene, spec);
    while (progress.proceed(gather.schedule())) gather.step();
    if (!gather.schedule().finished()) return {};
    return gather.layer();
}

} // namespace

ExitCode run_layer(const Arguments& arguments) {
    const std::filesystem::path& output = *arguments.output;
    require_map_file(output);
    const Job job = prepare_job(arguments, {Use::Probe});
    LayerSpec spec = layer_named(*arguments.find.name);
    spec.sample = chosen_sample(arguments, job);
    if (arguments.find.bounce) spec.bounce = arguments.find.bounce;

    const std::optional<Layer> layer = make_layer(job, spec);
    if (!layer) return Interrupted;
    if (layer->empty()) throw InputError(why_empty(spec), arguments.input);
    const Legend legend = legend_for(*layer, spec, arguments.find.logarithmic);
    const bool coloured = is_coloured(output);
    save_layer(output, *layer, legend);

    const auto reached = std::ranges::count(layer->present, 1);
    if (arguments.options.json) {
        print(Json{{"device", job.device->kind()},
                   {"width", layer->width},
                   {"height", layer->height},
                   {"layer", title_of(spec)},
                   {"reached", reached},
                   {"low", json_number(legend.low)},
                   {"high", json_number(legend.high)},
                   {"logarithmic", legend.logarithmic},
                   {"labels", layer->labels},
                   {"warnings", job.warnings}});
    } else {
        print_warnings(job.warnings);
        print(
            printable(fmt::format("Wrote {}: {}, in {} pixels{}{}.", output.string(), title_of(spec), reached,
                                  coloured ? "; " : "", coloured ? describe(*layer, legend) : "")) +
            "\n");
    }
    return Done;
}

} // namespace raystack::cli
