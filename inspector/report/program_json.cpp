#include "report/program_report.h"

#include "analysis/samples.h"
#include "report/json_fields.h"

#include <algorithm>

namespace raystack {
namespace {

void add_place(Json& entry, const Capture& capture, const ThreadId& thread) {
    entry["thread"] = index_in_launch(capture, thread);
    entry["launch"] = thread.launch;
    entry["kernel"] = capture.launches[thread.launch].site.name;
}

Json json_of_access(const Capture& capture, const ThreadId& thread, const Event& event) {
    const AccessKind kind = access_kind(event);
    WatchedValue value = decode_value(capture, event);
    Json before;
    if (kind == AccessKind::Atomic && value.components.size() == 2) {
        before = json_of_scalar(value.components.front());
        value.components.erase(value.components.begin());
        value.bits.erase(value.bits.begin());
    }
    Json entry = json_of_value(value);
    entry.erase("scope");
    entry["access"] = name_of(kind);
    entry["before"] = std::move(before);
    add_place(entry, capture, thread);
    return entry;
}

void add_values(Json& report, const Capture& capture, std::optional<int> detail) {
    Json kernels = Json::array(), host = Json::array(), accesses = Json::array();
    for (const Track& track : capture.tracks) {
        if (detail && track.sample != detail) continue;
        for (const WatchedValue& value : values_in(capture, track)) {
            Json entry = json_of_value(value);
            add_place(entry, capture, track.thread);
            entry["sample"] = or_null(track.sample);
            (is_host_code(capture, track.thread) ? host : kernels).push_back(std::move(entry));
        }
        for (const Event& event : track.events)
            if (event.kind == EventKind::Access)
                accesses.push_back(json_of_access(capture, track.thread, event));
    }
    const bool host_is_chosen = kernels_of(capture).empty() || capture.program->wants_host_code;
    report["values"] = host_is_chosen ? host : std::move(kernels);
    report["host_values"] = std::move(host);
    report["accesses"] = std::move(accesses);
}

Json json_of_histories(const Capture& capture) {
    Json histories = Json::array();
    for (const ElementHistory& history : capture.program->histories) {
        Json accesses = Json::array();
        for (const Access& access : history.accesses)
            accesses.push_back(json_of_access(capture, access.thread, access.event));
        histories.push_back({{"array", history.array},
                             {"index", history.index},
                             {"whole", history.whole},
                             {"accesses", std::move(accesses)}});
    }
    return histories;
}

Json json_of_movements(const Capture& capture) {
    Json movements = Json::array();
    for (const Movement& movement : capture.program->movements) {
        movements.push_back({{"array", movement.array},
                             {"kernel", capture.launches[movement.launch].site.name},
                             {"launch", movement.launch},
                             {"variant", movement.variant},
                             {"moved", movement.moved},
                             {"rounded", movement.rounded},
                             {"index", movement.index},
                             {"before", json_of_scalar(movement.before)},
                             {"after", json_of_scalar(movement.after)}});
    }
    return movements;
}

} // namespace

std::vector<KernelSummary> kernels_of(const Capture& capture) {
    std::vector<KernelSummary> kernels;
    for (std::uint32_t launch = 0; launch < capture.launches.size(); ++launch) {
        if (is_host_code(capture, {launch})) continue;
        const LaunchShape& shape = capture.launches[launch];
        auto known = std::ranges::find_if(
            kernels, [&](const KernelSummary& any) { return any.shape.site == shape.site; });
        if (known == kernels.end()) known = kernels.insert(known, {shape, launch});
        ++known->launches;
    }
    return kernels;
}

void add_program_fields(Json& report, const Capture& capture, std::optional<int> detail) {
    const ProgramRun& program = *capture.program;
    add_values(report, capture, detail);
    report["histories"] = json_of_histories(capture);
    report["movements"] = json_of_movements(capture);
    report["kernels"] = Json::array();
    for (const KernelSummary& kernel : kernels_of(capture)) {
        const LaunchShape& shape = kernel.shape;
        report["kernels"].push_back({{"name", shape.site.name},
                                     {"file", shape.site.file},
                                     {"line", shape.site.line},
                                     {"launches", kernel.launches},
                                     {"first_launch", kernel.first_launch},
                                     {"grid", shape.grid},
                                     {"block", shape.block}});
    }
    report["images"] = Json::array();
    for (const PublishedImage& image : program.images)
        report["images"].push_back({{"name", image.name}, {"width", image.width}, {"height", image.height}});
    report["backdrop"] = {{"spheres", program.backdrop.spheres.size()},
                          {"triangles", program.backdrop.triangles.size()},
                          {"models", program.backdrop.models}};
    report["request"] = program.request;
    report["finished"] = program.finished;
    report["failure"] = program.failure.empty() ? Json() : Json(program.failure);
    report["warnings"] = program.warnings;
}

} // namespace raystack
