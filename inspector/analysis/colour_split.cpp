#include "analysis/colour_split.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace raystack {
namespace {

std::string bounce_name(int bounces) {
    if (bounces == 0) return "seen directly";
    return bounces == 1 ? "1 bounce" : fmt::format("{} bounces", bounces);
}

/// A NaN outweighs everything, since it is what one is looking for.
double weight_of(const Float3& value) {
    const double luminance = std::abs(luminance_of(value));
    return std::isnan(luminance) ? HUGE_VAL : luminance;
}

/// Nothing if the contributions make up the result, as nearly as floats add.
std::optional<Float3> remainder_of(const SampleDigest& digest) {
    Float3 rest{};
    bool matters = false;
    for (std::size_t channel = 0; channel < rest.size(); ++channel) {
        double sum = 0;
        double size = 0;
        for (const Share& share : digest.shares) {
            sum += share.value[channel];
            size += std::abs(share.value[channel]);
        }
        if (!std::isfinite(sum)) continue;
        rest[channel] = static_cast<float>(digest.value[channel] - sum);
        matters = matters || std::isnan(rest[channel]) || std::abs(rest[channel]) > 1e-5 * size;
    }
    return matters ? std::optional(rest) : std::nullopt;
}

} // namespace

std::vector<ColourPart> with_rest(std::vector<ColourPart> parts, const ColourSplit& split) {
    for (const auto& rest : {split.unexplained, split.unloaded})
        if (rest) parts.push_back(*rest);
    return parts;
}

void ColourTally::Sum::add(int track, const Float3& term) {
    for (std::size_t channel = 0; channel < value.size(); ++channel) value[channel] += term[channel];
    if (latest != track) {
        ++samples;
        latest = track;
        latest_luminance = 0;
    }
    latest_luminance += weight_of(term);
    if (samples > 1 && latest_luminance <= most_luminance) return;
    most_luminance = latest_luminance;
    brightest = track;
}

ColourPart ColourTally::Sum::part(std::string name, int count) const {
    const auto mean = [&](int channel) { return static_cast<float>(value.at(channel) / std::max(count, 1)); };
    return {std::move(name), {mean(0), mean(1), mean(2)}, samples, brightest};
}

void ColourTally::add(int track, const SampleDigest& digest) {
    for (const Share& share : digest.shares) {
        lights_[share.light].add(track, share.value);
        bounces_[share.bounces].add(track, share.value);
        objects_[share.object].add(track, share.value);
    }
    if (const std::optional<Float3> rest = remainder_of(digest)) unexplained_.add(track, *rest);
}

ColourSplit ColourTally::split(std::span<const SampleDigest> digests) const {
    Sum total;
    Sum unloaded;
    for (int track = 0; const SampleDigest& digest : digests) {
        if (digest.traces_light) total.add(track, digest.value);
        if (digest.traces_light && !digest.loaded) unloaded.add(track, digest.value);
        ++track;
    }
    const int count = total.samples;
    ColourSplit result{total.part({}, count).value, count};
    for (const auto& [name, sum] : lights_) result.by_light.push_back(sum.part(name, count));
    for (const auto& [bounces, sum] : bounces_)
        result.by_bounce.push_back(sum.part(bounce_name(bounces), count));
    for (const auto& [name, sum] : objects_) result.by_object.push_back(sum.part(name, count));
    for (std::vector<ColourPart>* parts : {&result.by_light, &result.by_object})
        std::ranges::sort(*parts, {}, [](const ColourPart& part) {
            return std::pair(-weight_of(part.value), std::string_view(part.name));
        });
    if (unexplained_.samples > 0) result.unexplained = unexplained_.part("not from a contribution", count);
    if (unloaded.samples > 0) result.unloaded = unloaded.part("samples without detail", count);
    return result;
}

} // namespace raystack
