#include "report/json_report.h"

#include "analysis/ray_tree.h"
#include "analysis/samples.h"
#include "report/program_report.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace raystack {
namespace {

Json json_of(double number) {
    if (std::isnan(number)) return "nan";
    if (std::isinf(number)) return number > 0 ? "inf" : "-inf";
    return number;
}

Json json_of(const Unset& unset) {
    return to_text(Scalar(unset));
}

Json json_of(const Address& address) {
    return to_text(Scalar(address));
}

Json json_of(float number) {
    return json_number(number);
}

Json json_of(const Float3& vector) {
    return json_numbers(vector);
}

Json json_of(const Pixel& pixel) {
    return {pixel.x, pixel.y};
}

template <class T>
Json json_of(const T& plain) {
    return plain;
}

template <class T>
Json json_of(const std::optional<T>& maybe) {
    return maybe ? json_of(*maybe) : Json();
}

Json json_of(const WatchedValue& value) {
 return json_of_value(value);
}

template <class T>
Json json_list(const std::vector<T>& items) {
    Json list = Json::array();
    for (const T& item : items) list.push_back(json_of(item));
    return list;
}

Json json_of(const TracedRay& ray) {
    return {{"id", ray.id},
            {"parent", json_of(ray.parent)},
            {"depth", ray.depth},
            {"kind", name_of(ray.kind)},
            {"origin", json_of(ray.origin)},
            {"direction", json_of(ray.direction)},
            {"t", json_of(ray.t)},
            {"object", json_of(ray.object)},
            {"throughput", json_of(ray.throughput)},
            {"contribution", json_of(ray.contribution)},
            {"stack", json_list(ray.stack)},
            {"end", json_of(ray.end)},
            {"file", ray.site.file},
            {"line", ray.site.line},
            {"values", json_list(ray.values)}};
}

Json json_of(const ThreadId& id) {
    return {{"launch", id.launch},
            {"block", id.block},
            {"thread", id.thread},
            {"warp", id.warp()},
            {"lane", id.lane()}};
}

Json json_sample(const Capture& capture, const Track& track, bool with_rays) {
    const LaunchShape& shape = capture.launches[track.thread.launch];
    Json thread = json_of(track.thread);
    thread["block_index"] = coordinates(track.thread.block, shape.grid);
    thread["thread_index"] = coordinates(track.thread.thread, shape.block);

    const RayTree tree = with_rays ? build_ray_tree(capture, track) : RayTree{};
    Json rays = Json::array();
    for (const TracedRay& ray : tree.rays) rays.push_back(json_of(ray));
    return {{"index", json_of(track.sample)},
            {"value", json_of(sample_value(track))},
            {"thread", std::move(thread)},
            {"detail", with_rays},
            {"stack_capacity", json_of(tree.stack_capacity)},
            {"rays", std::move(rays)}};
}

void add_program_details(Json& entry, const Finding& finding) {
    entry["thread"] = json_of(finding.index);
    entry["launch"] = finding.kernel.empty() ? Json() : Json(finding.thread.launch);
    entry["kernel"] = finding.kernel.empty() ? Json() : Json(finding.kernel);
    if (const auto& element = finding.element) entry["element"] = {{"array", element->array}, {"index", element->index}};
    if (const auto& other = finding.other) {
        entry["other"] = {{"thread", other->index}, {"access", name_of(other->access)}, {"file", other->site.file}, {"line", other->site.line}};
    }
    if (!finding.stack) return;
    Json slots = Json::array();
    for (const SlotContents& slot : finding.stack->slots) slots.push_back({{"index", slot.index}, {"values", json_list(slot.fields)}});
    entry["stack"] = {{"size", finding.stack->size}, {"capacity", finding.stack->capacity}, {"slots", std::move(slots)}};
}

Json json_of_whole_samples(const Capture& capture, const std::vector<WholeSample>& samples, std::optional<int> detail) {
    Json list = Json::array();
    for (const WholeSample& sample : samples) {
        if (!traces_light(sample.track)) continue;
        Json entry = json_sample(capture, sample.track, !detail || sample.track.sample == detail);
        entry["pixel"] = json_of(sample.track.pixel);
        entry["threads"] = Json::array();
        for (const ThreadId& thread : sample.threads) {
            entry["threads"].push_back({{"kernel", capture.launches[thread.launch].site.name}, {"launch", thread.launch}, {"thread", index_in_launch(capture, thread)}});
        }
        list.push_back(std::move(entry));
    }
    return list;
}

} // namespace

Json json_number(float number) {
    return bits_of(number) == probe::unset_word ? json_of(Unset{}) : json_of(static_cast<double>(number));
}

Json json_of_scalar(const Scalar& scalar) {
    return std::visit([](const auto& held) { return json_of(held); }, scalar);
}

Json json_of_value(const WatchedValue& value) {
    Json components = Json::array();
    for (const Scalar& scalar : value.components) components.push_back(json_of_scalar(scalar));
    return {{"name", value.site.name}, {"value", components.size() == 1 ? components[0] : components},
            {"bits", value.bits},      {"file", value.site.file},
            {"line", value.site.line}, {"scope", value.scope}};
}

Json json_numbers(const Float3& vector) {
    return {json_number(vector[0]), json_number(vector[1]), json_number(vector[2])};
}

Json json_report(const Error& error) {
    const Json file = error.file().empty() ? Json() : Json(error.file().string());
    return {{"error", {{"message", error.what()}, {"file", file}, {"line", json_of(error.line())}}}};
}

Json json_report(const std::vector<Finding>& findings) {
    Json list = Json::array();
    for (const Finding& finding : findings) {
        list.push_back({{"kind", name_of(finding.kind)},
                        {"message", finding.message},
                        {"count", finding.count},
                        {"file", finding.site.file},
                        {"line", finding.site.line},
                        {"pixel", json_of(finding.pixel)},
                        {"sample", json_of(finding.sample)},
                        {"pixels", json_list(finding.pixels)}});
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
            samples.push_back(json_sample(capture, track, has_detail(track) && (!detail || track.sample == detail)));
    }
    Json report = {{"device", capture.device},
            {"device_name", capture.device_name},
            {"version", capture.version},
            {"integrator", capture.program ? Json() : Json(capture.integrator)},
            {"pixel", json_of(capture.pixel)},
            {"value", json_of(value)},
            {"verified", json_of(capture.verified)},
            {"dropped", capture.dropped},
            {"findings", json_report(findings_of(capture))},
            {"samples", std::move(samples)}};
 if (capture.program) add_program_fields(report, capture, detail);
 return report;
}

} // namespace raystack
