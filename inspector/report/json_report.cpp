#include "report/json_report.h"

#include "analysis/ray_tree.h"
#include "analysis/samples.h"
#include "report/json_fields.h"
#include "report/program_report.h"

namespace raystack {
namespace {

Json json_of(const std::optional<Float3>& vector) {
    return vector ? json_numbers(*vector) : Json();
}

Json json_of(const TracedRay& ray) {
    Json stack = Json::array();
    for (const Slot& slot : ray.stack) stack.push_back(or_null(slot));
    return {{"id", ray.id},
            {"parent", or_null(ray.parent)},
            {"depth", ray.depth},
            {"kind", name_of(ray.kind)},
            {"kind_given", ray.kind_given},
            {"origin", json_numbers(ray.origin)},
            {"direction", json_numbers(ray.direction)},
            {"t", ray.t ? json_number(*ray.t) : Json()},
            {"object", or_null(ray.object)},
            {"throughput", json_of(ray.throughput)},
            {"contribution", json_numbers(ray.contribution)},
            {"stack", std::move(stack)},
            {"end", or_null(ray.end)},
            {"file", ray.site.file},
            {"line", ray.site.line},
            {"values", json_of_values(ray.values)}};
}

Json json_of_thread(const Capture& capture, const ThreadId& id) {
    const LaunchShape& shape = capture.launches[id.launch];
    return {{"launch", id.launch},
            {"block", id.block},
            {"thread", id.thread},
            {"warp", id.warp()},
            {"lane", id.lane()},
            {"block_index", coordinates(id.block, shape.grid)},
            {"thread_index", coordinates(id.thread, shape.block)}};
}

Json json_of_sample(const Capture& capture, const Track& track, bool with_rays,
                    std::span<const std::size_t> handovers = {}) {
    const RayTree tree = with_rays ? build_ray_tree(capture, track, handovers) : RayTree{};
    Json rays = Json::array();
    for (const TracedRay& ray : tree.rays) rays.push_back(json_of(ray));
    Json sample{{"index", or_null(track.sample)},
                {"value", json_numbers(sample_value(track))},
                {"thread", json_of_thread(capture, track.thread)},
                {"detail", with_rays},
                {"stack_capacity", or_null(tree.stack_capacity)},
                {"rays", std::move(rays)}};
    if (with_rays && tree.rays.empty() && !capture.program)
        sample["values"] = json_of_values(values_in(capture, track));
    return sample;
}

Json json_of_whole_samples(const Capture& capture, const std::vector<WholeSample>& samples,
                           std::optional<int> detail) {
    Json list = Json::array();
    for (const WholeSample& sample : samples) {
        if (!traces_light(sample.track)) continue;
        Json entry =
            json_of_sample(capture, sample.track, !detail || sample.track.sample == detail, sample.handovers);
        entry["pixel"] = or_null(sample.track.pixel);
        entry["threads"] = Json::array();
        for (const ThreadId& thread : sample.threads) {
            entry["threads"].push_back({{"kernel", capture.launches[thread.launch].site.name},
                                        {"launch", thread.launch},
                                        {"thread", index_in_launch(capture, thread)}});
        }
        list.push_back(std::move(entry));
    }
    return list;
}

void add_program_details(Json& entry, const Finding& finding) {
    entry["thread"] = or_null(finding.index);
    entry["launch"] = finding.kernel.empty() ? Json() : Json(finding.thread.launch);
    entry["kernel"] = finding.kernel.empty() ? Json() : Json(finding.kernel);
    if (const auto& element = finding.element)
        entry["element"] = {{"array", element->array}, {"index", element->index}};
    if (const auto& other = finding.other) {
        entry["other"] = {{"thread", other->index},
                          {"access", name_of(other->access)},
                          {"file", other->site.file},
                          {"line", other->site.line}};
    }
    if (!finding.stack) return;
    Json slots = Json::array();
    for (const SlotContents& slot : finding.stack->slots)
        slots.push_back({{"index", slot.index}, {"values", json_of_values(slot.fields)}});
    entry["stack"] = {
        {"size", finding.stack->size}, {"capacity", finding.stack->capacity}, {"slots", std::move(slots)}};
}

} // namespace

Json json_report(const Error& error) {
    const Json file = error.file().empty() ? Json() : Json(error.file().string());
    return {{"error", {{"message", error.what()}, {"file", file}, {"line", or_null(error.line())}}}};
}

Json json_report(const std::vector<Finding>& findings) {
    Json list = Json::array();
    for (const Finding& finding : findings) {
        list.push_back({{"kind", name_of(finding.kind)},
                        {"message", finding.message},
                        {"count", finding.count},
                        {"file", finding.site.file},
                        {"line", finding.site.line},
                        {"pixel", or_null(finding.pixel)},
                        {"sample", or_null(finding.sample)},
                        {"pixels", finding.pixels},
                        {"lead", finding.lead ? json_of_value(*finding.lead) : Json()}});
        add_program_details(list.back(), finding);
    }
    return list;
}

Json json_report(const Capture& capture, std::optional<int> detail) {
    Json samples = Json::array();
    std::optional<Float3> value = capture.value;
    if (capture.program) {
        const std::vector<WholeSample> whole = whole_samples(capture);
        samples = json_of_whole_samples(capture, whole, detail);
        value = mean_of(whole);
    } else {
        for (const Track& track : capture.tracks)
            samples.push_back(
                json_of_sample(capture, track, has_detail(track) && (!detail || track.sample == detail)));
    }
    Json report = {{"device", capture.device},
                   {"device_name", capture.device_name},
                   {"version", capture.version},
                   {"integrator", capture.program ? Json() : Json(capture.integrator)},
                   {"pixel", or_null(capture.pixel)},
                   {"value", json_of(value)},
                   {"verified", or_null(capture.verified)},
                   {"dropped", capture.dropped},
                   {"findings", json_report(findings_of(capture))},
                   {"samples", std::move(samples)}};
    if (capture.program) add_program_fields(report, capture, detail);
    return report;
}

} // namespace raystack
