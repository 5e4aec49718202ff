#include "find/layer.h"

#include "analysis/closeness.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace raystack {

using Source = LayerSpec::Source;

const std::vector<NamedLayer>& standard_layers() {
    const auto at_first_hit = [](const char* name) { return LayerSpec{Source::Watched, name, 0, 1}; };
    static const std::vector<NamedLayer> layers = {
        {"normals", "Normals", at_first_hit("normal")},
        {"albedo", "Albedo", at_first_hit("base_color")},
        {"depth", "Depth", at_first_hit("t")},
        {"uv", "UV", at_first_hit("uv")},
        {"object-id", "Object Id", at_first_hit("object")},
        {"path-length", "Path Length", {Source::PathLength}},
        {"stack-high-water", "Stack High-Water Mark", {Source::StackHighWater}},
        {"bvh-cost", "BVH Cost", {Source::BvhCost}},
        {"variance", "Variance", {Source::Variance}}};
    return layers;
}

LayerSpec layer_named(const std::string& name) {
    for (const NamedLayer& layer : standard_layers())
        if (name == layer.key) return layer.spec;
    return {Source::Watched, name};
}

std::string title_of(const LayerSpec& spec) {
    switch (spec.source) {
    case Source::PathLength: return fmt::format("path length, sample {}", spec.sample);
    case Source::StackHighWater: return fmt::format("stack high-water mark, sample {}", spec.sample);
    case Source::BvhCost: return "BVH tests of a camera ray";
    case Source::Variance: return "variance of the samples' luminance";
    case Source::Watched: break;
    }
    return fmt::format("{}{}, sample {}", spec.name,
                       spec.bounce ? fmt::format(" at bounce {}", *spec.bounce) : "", spec.sample);
}

int bounce_at(const Track& track, std::size_t step) {
    return static_cast<int>(
        std::ranges::count_if(std::span(track.events).first(step), [](const Event& event) {
            return event.kind == EventKind::Ray && static_cast<RayKind>(event.words[7]) != RayKind::Shadow;
        }));
}

probe::Gathering gathering_for(const LayerSpec& spec) {
    using probe::Harvest;
    const Harvest count = spec.source == Source::PathLength ? Harvest::PathLength : Harvest::StackHighWater;
    return {spec.source == Source::Watched ? Harvest::Value : count, probe::hash_of_name(spec.name.c_str()),
            spec.line, spec.bounce ? static_cast<U32>(*spec.bounce) : probe::any_bounce,
            static_cast<U32>(spec.sample)};
}

std::string gathering_terms(const LayerSpec& spec) {
    if (spec.source != Source::Watched)
        return fmt::format("gather:{};sample:{}",
                           spec.source == Source::PathLength ? "path-length" : "stack-high-water",
                           spec.sample);
    return fmt::format("gather:{};sample:{};line:{}{}", spec.name, spec.sample, spec.line,
                       spec.bounce ? fmt::format(";bounce:{}", *spec.bounce) : "");
}

std::string why_empty(const LayerSpec& spec) {
    if (spec.source == Source::Variance) return "a variance needs two samples";
    if (spec.source == Source::StackHighWater)
        return "this tracer pushes nothing on a Stack, as the Whitted one does";
    if (spec.source == Source::PathLength)
        return fmt::format("no ray was recorded in sample {}", spec.sample);
    return "no pixel watches " + title_of(spec);
}

Layer Layer::blank(int width, int height) {
    const std::size_t pixels = static_cast<std::size_t>(width) * height;
    return {width, height, 1, std::vector<Float3>(pixels), std::vector<std::uint8_t>(pixels)};
}

void Layer::set(Pixel pixel, const Float3& value) {
    values[index_of(pixel)] = value;
    present[index_of(pixel)] = 1;
}

void Layer::set(Pixel pixel, const WatchedValue& value) {
    Float3 numbers{};
    if (const auto* label = std::get_if<std::string>(&value.components.front())) {
        if (labels.empty()) std::ranges::fill(present, 0);
        const auto known = std::find(labels.rbegin(), labels.rend(), *label);
        numbers[0] =
            static_cast<float>(known != labels.rend() ? labels.rend() - known - 1 : std::ssize(labels));
        if (known == labels.rend()) labels.push_back(*label);
    } else {
        if (!labels.empty()) return;
        components = std::min(static_cast<int>(value.components.size()), 3);
        for (int i = 0; i < components; ++i)
            numbers[i] = static_cast<float>(number_of(value.components[i]).value_or(NAN));
    }
    set(pixel, numbers);
}

bool Layer::empty() const {
    return std::ranges::find(present, 1) == present.end();
}

std::string Layer::text_at(Pixel pixel) const {
    if (present[index_of(pixel)] == 0) return "not reached";
    const Float3& value = values[index_of(pixel)];
    if (!labels.empty()) return labels.at(static_cast<std::size_t>(value[0]));
    if (components == 1) return fmt::format("{}", value[0]);
    return fmt::format("({})", fmt::join(std::span(value).first(components), ", "));
}

void add_gathered(Layer& layer, const Capture& capture,
                  const std::function<std::optional<Pixel>(const Track&)>& place) {
    for (const Track& track : capture.tracks) {
        const Pixel pixel = place(track).value_or(Pixel{-1, -1});
        if (pixel.x < 0 || pixel.y < 0 || pixel.x >= layer.width || pixel.y >= layer.height) continue;
        if (!track.events.empty() && track.events.back().kind == EventKind::Value)
            layer.set(pixel, decode_value(capture, track.events.back()));
    }
}

} // namespace raystack
