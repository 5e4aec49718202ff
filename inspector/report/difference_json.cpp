#include "report/difference_report.h"

#include "report/json_fields.h"

#include <fmt/core.h>

namespace raystack {
namespace {

Json json_of(const WatchedValue& value) {
    return json_of_value(value).at("value");
}

/// The contract's fields.
Json first_of(const std::string& name, const Json& a, const Json& b, const std::optional<std::uint64_t>& ulps,
              const Site& site) {
    const bool placed = site.line > 0;
    return {{"name", name},
            {"a", a},
            {"b", b},
            {"ulps", or_null(ulps)},
            {"file", placed ? Json(site.file) : Json()},
            {"line", placed ? Json(site.line) : Json()}};
}

Json json_of(const std::optional<Step>& step) {
    if (!step) return {};
    return {{"name", step->name},      {"did", describe_step(step)}, {"file", step->site.file},
            {"line", step->site.line}, {"scope", step->scope},       {"turn", step->turn}};
}

Json json_of(const ValueDifference& first) {
    Json json = first_of(first.a.site.name, json_of(first.a), json_of(first.b), first.ulps, first.step.site);
    json.update({{"in", "value"},
                 {"component", or_null(first.component)},
                 {"scope", first.step.scope},
                 {"turn", first.step.turn},
                 {"pixel", or_null(first.pixel)},
                 {"sample", or_null(first.sample)}});
    return json;
}

Json json_of(const Branch& branch) {
    const Site& site = (branch.a ? branch.a : branch.b)->site;
    Json loop;
    if (const auto& turns = branch.loop) {
        loop = {{"name", turns->step.name},
                {"a", turns->a},
                {"b", turns->b},
                {"file", turns->step.site.file},
                {"line", turns->step.site.line}};
    }
    return {{"a", json_of(branch.a)},
            {"b", json_of(branch.b)},
            {"after", json_of(branch.after)},
            {"flipped", branch.flipped},
            {"loop", loop},
            {"file", site.file},
            {"line", site.line},
            {"pixel", or_null(branch.pixel)},
            {"sample", or_null(branch.sample)}};
}

Json json_of(const std::optional<PixelDifference>& found, const Site& site) {
    if (!found) return {};
    Json json = first_of(site.name.empty() ? "pixel" : site.name, json_number(found->a.at(found->channel)),
                         json_number(found->b.at(found->channel)), found->ulps, site);
    json.update({{"in", "image"},
                 {"pixel", found->pixel},
                 {"component", found->channel},
                 {"difference", json_of_scalar(found->distance)}});
    return json;
}

Json json_of(const OutputDifference& output) {
    Json first;
    if (const auto& element = output.first) {
        first = first_of(fmt::format("{}[{}]", output.name, element->index), json_of_scalar(element->a),
                         json_of_scalar(element->b), element->ulps, {});
        first.update({{"index", element->index}, {"component", or_null(element->component)}});
    } else if (!output.equal()) {
        first = first_of("size of " + output.name, output.size_a, output.size_b, {}, {});
    }
    if (!first.is_null()) first["in"] = "output";
    return {{"name", output.name},
            {"equal", output.equal()},
            {"size", {{"a", output.size_a}, {"b", output.size_b}}},
            {"differing", output.differing},
            {"first", first}};
}

Json first_of(const CaptureDifference& difference, const Json& images, const Json& outputs) {
    if (difference.first) return json_of(*difference.first);
    if (const auto& branch = difference.branch) {
        const Step& step = branch->a ? *branch->a : *branch->b;
        Json json = first_of(step.name, describe_step(branch->a), describe_step(branch->b), {}, step.site);
        json.update(
            {{"in", "branch"}, {"pixel", or_null(branch->pixel)}, {"sample", or_null(branch->sample)}});
        return json;
    }
    for (const Json* list : {&outputs, &images}) {
        for (const Json& item : *list)
            if (!item.at("first").is_null()) return item.at("first");
    }
    const bool in_a = !difference.only_in_a.empty();
    if (!in_a && difference.only_in_b.empty()) return {};
    const Finding& finding = (in_a ? difference.only_in_a : difference.only_in_b).front();
    const Json message = finding.message;
    Json json =
        first_of(finding.site.name, in_a ? message : Json(), in_a ? Json() : message, {}, finding.site);
    json["in"] = "finding";
    return json;
}

} // namespace

Json json_report(const ImageDifference& difference) {
    Json first = json_of(difference.first, difference.site);
    if (difference.size_a != difference.size_b) {
        first = first_of("size", difference.size_a, difference.size_b, {}, difference.site);
        first["in"] = "image";
    }
    return {{"equal", difference.equal()},
            {"size", {{"a", difference.size_a}, {"b", difference.size_b}}},
            {"differing", difference.size_a == difference.size_b ? Json(difference.differing) : Json()},
            {"first", first},
            {"largest", json_of(difference.largest, difference.site)}};
}

Json json_report(const CaptureDifference& difference) {
    Json images = Json::array();
    for (const ImageDifference& image : difference.images)
        images.emplace_back(json_report(image))
            .update({{"name", image.site.name}, {"width", image.size_a[0]}, {"height", image.size_a[1]}});
    Json outputs = Json::array();
    for (const OutputDifference& output : difference.outputs) outputs.push_back(json_of(output));
    return {{"equal", difference.equal()},
            {"first", first_of(difference, images, outputs)},
            {"branch", difference.branch ? json_of(*difference.branch) : Json()},
            {"compared", difference.compared},
            {"differing", difference.differing},
            {"images", images},
            {"outputs", outputs},
            {"only", {{"a", json_report(difference.only_in_a)}, {"b", json_report(difference.only_in_b)}}},
            {"notes", difference.notes}};
}

} // namespace raystack
