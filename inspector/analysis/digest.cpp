#include "analysis/digest.h"

#include "analysis/timeline.h"
#include "support/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace raystack {
namespace {

/// What the built-in renderer calls the sky when it samples it as a light.
constexpr const char* sky_name = "environment";

void meet(SampleDigest& digest, Facet facet, std::string name) {
    std::pair entry(facet, std::move(name));
    if (std::ranges::find(digest.met, entry) == digest.met.end()) digest.met.push_back(std::move(entry));
}

void add_rays(SampleDigest& digest, const RayTree& tree) {
    digest.rays = static_cast<int>(tree.rays.size());
    for (const TracedRay& ray : tree.rays) {
        if (ray.kind_given) meet(digest, Facet::Kind, std::string(name_of(ray.kind)));
        if (ray.kind == RayKind::Shadow) continue;
        digest.depth = std::max(digest.depth, ray.depth);
        if (ray.object) meet(digest, Facet::Object, *ray.object);
        if (ray.end) digest.end = *ray.end;
    }
    if (!tree.rays.empty()) digest.first_hit = tree.rays.front().object.value_or("");
}

/// A light that has no name goes by the line that added it.
Share share_of(const RayTree& tree, std::optional<int> owner, const std::optional<std::string>& light,
               const Site& site) {
    const std::string line =
        fmt::format("{}:{}", std::filesystem::path(site.file).filename().string(), site.line);
    if (!owner) return {light.value_or(line), 0, "no ray"};
    const TracedRay& ray = tree.rays[*owner];
    const TracedRay& lit = ray.parent ? tree.rays[*ray.parent] : ray;
    Share share{line, ray.depth - 1, lit.object.value_or(lit.t ? "unnamed object" : sky_name)};
    if (light) {
        share.light = *light;
    } else if (ray.kind != RayKind::Shadow) {
        share.light = ray.object.value_or(ray.t ? line : sky_name);
    }
    return share;
}

void add_events(SampleDigest& digest, const Capture& capture, const Track& track, const RayTree& tree) {
    std::optional<std::string> light;
    for (std::size_t step = 0; step < track.events.size(); ++step) {
        const Event& event = track.events[step];
        const Site& site = capture.sites[event.site];
        if (event.kind == EventKind::Ray && static_cast<RayKind>(event.words[7]) != RayKind::Shadow)
            light.reset();
        if (event.kind == EventKind::Value && event.count <= 1) {
            if (site.name == "material") meet(digest, Facet::Material, to_text(decode_value(capture, event)));
            if (site.name == "light" || site.name == "lamp") light = to_text(decode_value(capture, event));
        }
        if (event.kind != EventKind::Contribution) continue;
        const std::optional<std::string> source = std::exchange(light, {});
        if (event.triple(0) == Float3{}) continue;
        Share& share = digest.shares.emplace_back(share_of(tree, tree.owners[step], source, site));
        share.value = event.triple(0);
        meet(digest, Facet::Light, share.light);
    }
}

} // namespace

SampleDigest digest_of(const SampleView& samples, int track) {
    const Track& shown = samples[track];
    SampleDigest digest{sample_value(shown), traces_light(shown), samples.is_loaded(track)};
    const auto finding = std::ranges::find(shown.events, EventKind::Finding, &Event::kind);
    if (finding != shown.events.end()) digest.finding = static_cast<FindingKind>(finding->words[probe::Kind]);
    if (!digest.loaded) return digest;
    const RayTree tree = samples.tree(track, RayValues::Skipped);
    add_rays(digest, tree);
    add_events(digest, samples.capture(), shown, tree);
    return digest;
}

bool SampleFilter::passes(const SampleDigest& digest) const {
    if (facet == Facet::Depth) return digest.loaded && digest.depth >= std::stoi(value);
    return std::ranges::any_of(digest.met,
                               [&](const auto& met) { return met.first == facet && met.second == value; });
}

SampleFilter parse_filter(std::string_view text) {
    constexpr std::size_t most_digits = 9;
    const std::size_t sign = text.find('=');
    const auto* const facet = std::ranges::find(facet_names, text.substr(0, sign));
    if (sign == std::string_view::npos || facet == facet_names.end())
        throw InputError(fmt::format(R"(a filter is one of {}, then = and a value, not "{}")",
                                     fmt::join(facet_names, ", "), text));
    SampleFilter filter{static_cast<Facet>(facet - facet_names.begin()), std::string(text.substr(sign + 1))};
    const std::string& value = filter.value;
    if (filter.facet == Facet::Depth && (value.empty() || value.size() > most_digits ||
                                         value.find_first_not_of("0123456789") != std::string::npos))
        throw InputError(fmt::format(R"(a depth is a whole number, not "{}")", value));
    return filter;
}

double luminance_of(const Float3& colour) {
    return 0.2126 * colour[0] + 0.7152 * colour[1] + 0.0722 * colour[2];
}

} // namespace raystack
