#include "find/layer.h"

#include "analysis/closeness.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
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

Layer Layer::blank(int width, int height) {
    const std::size_t pixels = static_cast<std::size_t>(width) * height;
    return {width, height, 1, std::vector<Float3>(pixels), std::vector<std::uint8_t>(pixels)};
}

void Layer::set(Pixel pixel, const Float3& value) {
    values[index_of(pixel)] = value;
    present[index_of(pixel)] = 1;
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

void add_gathered(Layer& layer, const Capture& capture, const std::vector<Track>& tracks) {
    std::map<std::string, std::size_t> numbers;
    for (const std::string& label : layer.labels) numbers.emplace(label, numbers.size());
    for (const Track& track : tracks) {
        const Pixel pixel = track.pixel.value_or(Pixel{-1, -1});
        if (pixel.x < 0 || pixel.y < 0 || pixel.x >= layer.width || pixel.y >= layer.height) continue;
        if (track.events.empty() || track.events.back().kind != EventKind::Value) continue;

        const Event& event = track.events.back();
        Float3 value{};
        if (event.type == ScalarType::Text) {
            if (layer.labels.empty()) std::ranges::fill(layer.present, 0); // names and numbers do not mix
            const std::string& label = capture.sites[event.words[0]].name;
            const auto [entry, added] = numbers.try_emplace(label, numbers.size());
            if (added) layer.labels.push_back(label);
            value[0] = static_cast<float>(entry->second);
        } else if (!layer.labels.empty()) {
            continue;
        } else {
            layer.components = std::min<int>(event.count, 3);
            for (int i = 0; i < layer.components; ++i) {
                const std::uint64_t bits =
                    is_wide(event.type) ? event.words[2UL * i] | std::uint64_t{event.words[2UL * i + 1]} << 32
                                        : event.words[i];
                value[i] = static_cast<float>(number_of(scalar_from(event.type, bits)).value_or(0));
            }
        }
        layer.set(pixel, value);
    }
}

} // namespace raystack
