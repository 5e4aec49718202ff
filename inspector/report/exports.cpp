#include "report/exports.h"

#include "analysis/ray_tree.h"
#include "analysis/samples.h"
#include "analysis/steps.h"
#include "report/json_report.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace raystack {
namespace {

std::string csv_text(std::string text) {
    const std::size_t first = text.find_first_not_of(' ');
    if (first != std::string::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string::npos)
        text.insert(text.begin(), '\'');
    if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
}

std::string csv_scalar(const Scalar& scalar) {
    const auto* text = std::get_if<std::string>(&scalar);
    return text != nullptr ? csv_text(*text) : to_text(scalar);
}

void add_rows(std::string& csv, const std::string& lead, const Step& step) {
    const std::string place = fmt::format("{},{}", csv_text(step.site.file), step.site.line);
    if (step.values.empty()) csv += fmt::format("{},{},,,,{}\n", lead, csv_text(step.name), place);
    for (const WatchedValue& value : step.values) {
        const std::string name = csv_text(value.site.name);
        for (std::size_t i = 0; i < value.components.size(); ++i)
            csv += fmt::format("{},{},{},{},{},{}\n", lead, name, i, csv_scalar(value.components[i]),
                               i < value.bits.size() ? value.bits[i] : "", place);
    }
}

/// A shadow ray that got through ends at its light.
float length_of(const TracedRay& ray, float of_a_miss) {
    if (ray.t) return *ray.t;
    for (const WatchedValue& value : ray.values) {
        const float* limit =
            value.site.name == "t_max" ? std::get_if<float>(value.components.data()) : nullptr;
        if (limit != nullptr && *limit < 1e20F) return *limit;
    }
    return of_a_miss;
}

void add_lines(std::string& obj, const RayTree& tree, std::size_t& vertices) {
    float longest = 0;
    for (const TracedRay& ray : tree.rays) longest = std::max(longest, ray.t.value_or(0));
    for (const TracedRay& ray : tree.rays) {
        const float length = length_of(ray, longest > 0 ? longest : 1);
        const auto [x, y, z] = ray.origin;
        const Float3 end{x + length * ray.direction[0], y + length * ray.direction[1],
                         z + length * ray.direction[2]};
        if (!std::isfinite(end[0] + end[1] + end[2])) continue;
        vertices += 2;
        obj += fmt::format("g {}\nv {} {} {}\nv {} {} {}\nl {} {}\n", name_of(ray.kind), x, y, z, end[0],
                           end[1], end[2], vertices - 1, vertices);
    }
}

} // namespace

std::string export_csv(const Capture& capture, std::optional<int> sample) {
    std::string csv = "x,y,sample,launch,block,thread,step,scope,name,component,value,bits,file,line\n";
    for (const Track& track : capture.tracks) {
        if (sample && track.sample != sample) continue;
        const std::string whose = fmt::format(
            "{},{},{},{},{}", track.pixel ? fmt::format("{},{}", track.pixel->x, track.pixel->y) : ",",
            track.sample ? std::to_string(*track.sample) : "", track.thread.launch, track.thread.block,
            track.thread.thread);
        const Steps steps(capture, track, false);
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const Step step = steps[index];
            add_rows(csv, fmt::format("{},{},{}", whose, index, csv_text(step.scope)), step);
        }
    }
    return csv;
}

std::string export_obj(const Capture& capture, std::optional<int> sample) {
    std::string obj = "# Ray paths from RayStack. Y is up.\n";
    std::size_t vertices = 0;
    for (int place = 0; const WholeSample& whole : whole_samples(capture)) {
        const int number = whole.track.sample.value_or(place++);
        if (sample && whole.track.sample != sample) continue;
        const RayTree tree = build_ray_tree(capture, whole.track, whole.handovers);
        if (!tree.rays.empty()) obj += fmt::format("o sample_{}\n", number);
        add_lines(obj, tree, vertices);
    }
    return obj;
}

std::string export_json(const Capture& capture) {
    return json_report(capture).dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace raystack
