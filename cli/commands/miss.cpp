#include "commands/commands.h"

#include "render/miss.h"
#include "render/replay.h"
#include "report/find_report.h"
#include "scene/validate.h"
#include "shell/job.h"
#include "shell/output.h"
#include "support/error.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace raystack::cli {

ExitCode run_miss(const Arguments& arguments) {
    Arguments on_host = arguments; // both devices trace the same rays
    on_host.options.device = "cpu";
    on_host.options.remote = {};
    const Job job = prepare_job(on_host);
    require_inside(job.scene->settings, arguments.pixel.x, arguments.pixel.y);

    const std::vector<Node>& nodes = job.source.nodes;
    auto node = std::ranges::find(nodes, arguments.find.name, &Node::id);
    if (node == nodes.end()) node = std::ranges::find(nodes, arguments.find.name, &Node::name);
    if (node == nodes.end())
        throw InputError(fmt::format(R"(there is no object "{}")", *arguments.find.name), arguments.input);

    const Capture capture =
        replay_sample(*job.device, *job.scene, arguments.pixel, chosen_sample(arguments, job));
    const RayTree tree = build_ray_tree(capture, capture.tracks.at(0));
    const int id = arguments.find.ray.value_or(0);
    if (id >= std::ssize(tree.rays))
        throw InputError(
            fmt::format("--ray must be from 0 to {} in this sample, not {}", tree.rays.size() - 1, id));

    const MissedRay ray = as_missed(tree.rays[id]);
    const NearMiss miss = nearest_miss(job.source, *job.scene, ray, node - nodes.begin());
    if (arguments.options.json) {
        Json report = json_report(miss, ray);
        report["warnings"] = job.warnings;
        print(report);
    } else {
        print_warnings(job.warnings);
        print(text_report(miss, ray));
    }
    return Done;
}

} // namespace raystack::cli
