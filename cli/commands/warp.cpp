#include "commands/commands.h"

#include "find/layer.h"
#include "render/replay.h"
#include "report/find_report.h"

#include "shell/job.h"
#include "shell/output.h"
#include "support/error.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace raystack::cli {

namespace {

std::size_t step_of_value(const Capture& capture, const Track& track, const FindArguments& find) {
    std::set<std::string> names;
    for (const WatchedValue& value : values_in(capture, track)) {
        if (find.bounce && bounce_at(track, value.step) != find.bounce) continue;
        if (value.site.name == find.name) return value.step;
        names.insert(value.site.name);
    }
    const std::string when = find.bounce ? fmt::format(" at bounce {}", *find.bounce) : "";
    if (names.empty()) throw InputError(fmt::format("the sample watches nothing{}", when));
    throw InputError(fmt::format(R"(the sample does not watch "{}"{}; it has {})", *find.name, when,
                                 fmt::join(names, ", ")));
}

} // namespace

ExitCode run_warp(const Arguments& arguments) {
    const Job job = prepare_job(arguments, {Use::Probe});
    const int sample = chosen_sample(arguments, job);
    const std::vector<Launch> launches =
        usual_launches(job.scene->settings, arguments.pixel, job.tuning.block);
    const Capture capture = replay_warp(*job.device, *job.scene, launches, arguments.pixel, sample);
    const Track& track = *std::ranges::find(capture.tracks, arguments.pixel, &Track::pixel);
    const Warp warp(capture, track.thread, sample);
    const auto lane = static_cast<int>(track.thread.lane());

    std::optional<Site> site;
    int turn = 0;
    if (arguments.find.name) {
        const std::size_t step = step_of_value(capture, track, arguments.find);
        site = capture.sites[track.events[step].site];
        turn = turn_of(track, step);
    }
    if (arguments.options.json) {
        Json report = json_report(warp, lane, site, turn);
        report["warnings"] = job.warnings;
        print(report);
    } else {
        print_warnings(job.warnings);
        print(text_report(warp, lane, site, turn));
    }
    return Done;
}

} // namespace raystack::cli
