#include "find/false_colour.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace raystack {

namespace {

std::uint8_t byte_of(float share) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0F, 1.0F) * 255));
}

float quantile(std::vector<float>& numbers, double share) {
    const auto place = numbers.begin() + std::lround(share * static_cast<double>(numbers.size() - 1));
    std::ranges::nth_element(numbers, place);
    return *place;
}

bool names_a_colour(const std::string& name) {
    return std::ranges::any_of(std::array{"colo", "albedo", "radiance", "throughput", "emission", "sky"},
                               [&](const char* word) { return name.find(word) != std::string::npos; });
}

/// From -1 to 1. It is never grey, so that the least share can be told from none.
Srgb8 signed_colour(float position) {
    const Float3 full = position < 0 ? Float3{0.25F, 0.65F, 1} : Float3{1, 0.55F, 0.12F};
    const float strength = std::lerp(0.35F, 1.0F, std::abs(position));
    return {byte_of(full[0] * strength), byte_of(full[1] * strength), byte_of(full[2] * strength)};
}

} // namespace

float Legend::position(float value) const {
    if (!(value > low)) return 0;
    if (!(value < high)) return 1;
    const double from = low;
    return static_cast<float>(logarithmic ? std::log(value / from) / std::log(high / from)
                                          : (value - from) / (high - from));
}

float Legend::value_at(float position) const {
    return logarithmic ? std::exp(std::lerp(std::log(low), std::log(high), position))
                       : std::lerp(low, high, position);
}

Legend legend_for(const Layer& layer, const LayerSpec& spec, std::optional<bool> logarithmic) {
    if (!layer.labels.empty()) return {Legend::Kind::Names};
    Legend legend{layer.components == 1 ? Legend::Kind::Ramp : Legend::Kind::Channels};
    std::vector<float> numbers;
    for (std::size_t pixel = 0; pixel < layer.values.size(); ++pixel) {
        for (int i = 0; layer.present[pixel] != 0 && i < layer.components; ++i)
            if (is_finite(layer.values[pixel][i])) numbers.push_back(layer.values[pixel][i]);
    }
    if (numbers.empty()) return legend;

    const bool whole =
        std::ranges::all_of(numbers, [](float number) { return number == std::floor(number); });
    const double cut = whole ? 0 : 0.001;
    legend.low = quantile(numbers, cut);
    legend.high = quantile(numbers, 1 - cut);
    if (legend.kind == Legend::Kind::Channels && legend.low >= -1.001F && legend.high <= 1.001F) {
        legend.low = legend.low < 0 ? -1 : 0;
        legend.high = 1;
    }
    if (legend.kind == Legend::Kind::Channels && legend.low >= 0 && names_a_colour(spec.name)) {
        legend.low = 0;
        legend.encoded = true;
    }

    std::erase_if(numbers, [](float number) { return number <= 0; });
    if (numbers.empty()) return legend;
    const float least = quantile(numbers, 10 * cut);
    const bool spread = legend.kind == Legend::Kind::Ramp && legend.low >= 0 && legend.high > 1000 * least;
    if (logarithmic.value_or(spread) && legend.high > least) return {legend.kind, least, legend.high, true};
    return legend;
}

Srgb8 ramp(float position) {
    constexpr std::array<Float3, 6> stops = {{{0.13F, 0.08F, 0.36F},
                                              {0.20F, 0.29F, 0.62F},
                                              {0.13F, 0.52F, 0.62F},
                                              {0.20F, 0.72F, 0.50F},
                                              {0.62F, 0.85F, 0.26F},
                                              {1.00F, 0.93F, 0.25F}}};
    const float along = std::clamp(position, 0.0F, 1.0F) * (stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(along), stops.size() - 2);
    Srgb8 colour{};
    for (std::size_t i = 0; i < colour.size(); ++i)
        colour[i] = byte_of(std::lerp(stops[stop][i], stops[stop + 1][i], along - static_cast<float>(stop)));
    return colour;
}

Srgb8 colour_of_label(const std::string& label) {
    const std::uint32_t hash = probe::hash_of_name(label.c_str()) * 2654435761U;
    const float hue = static_cast<float>(hash >> 16) / 65536;
    const float lightness = 0.42F + 0.28F * static_cast<float>(hash >> 8 & 255) / 255;
    Srgb8 colour{};
    for (std::size_t i = 0; i < colour.size(); ++i)
        colour[i] = byte_of(
            lightness + 0.28F * std::cos(2 * std::numbers::pi_v<float> * (hue - static_cast<float>(i) / 3)));
    return colour;
}

Srgb8 colour_of(const Float3& value, int components, const Legend& legend) {
    if (std::ranges::any_of(value, is_nan)) return nan_colour;
    if (legend.kind == Legend::Kind::Signed) return signed_colour(2 * legend.position(value[0]) - 1);
    if (!std::ranges::all_of(value, is_finite)) return infinite_colour;
    if (legend.kind == Legend::Kind::Ramp) return ramp(legend.position(value[0]));
    Srgb8 colour{};
    for (int i = 0; i < components; ++i) {
        const float share = legend.position(value[i]);
        colour[i] = byte_of(legend.encoded ? std::pow(share, 1 / 2.2F) : share);
    }
    return colour;
}

std::vector<Srgb8> false_colour(const Layer& layer, const Legend& legend) {
    std::vector<Srgb8> palette;
    std::ranges::transform(layer.labels, std::back_inserter(palette), colour_of_label);
    std::vector<Srgb8> colours(layer.values.size(), absent_colour);
    for (std::size_t pixel = 0; pixel < colours.size(); ++pixel) {
        if (layer.present[pixel] == 0) continue;
        const Float3& value = layer.values[pixel];
        colours[pixel] = palette.empty() ? colour_of(value, layer.components, legend)
                                         : palette.at(static_cast<std::size_t>(value[0]));
    }
    return colours;
}

std::string describe(const Layer& layer, const Legend& legend) {
    if (legend.kind == Legend::Kind::Names)
        return fmt::format("a colour for each of {} names", layer.labels.size());
    if (legend.kind == Legend::Kind::Signed)
        return fmt::format("blue is darker and orange brighter, by up to {:.0f}%", 100 * legend.high);
    const char* scale = legend.logarithmic ? ", logarithmic" : "";
    if (legend.kind == Legend::Kind::Ramp)
        return fmt::format("dark blue is {:.4g} and yellow {:.4g}{}", legend.low, legend.high, scale);
    return fmt::format("{} from {:.4g} to {:.4g}{}",
                       layer.components == 2 ? "red and green are x and y"
                                             : "red, green and blue are x, y and z",
                       legend.low, legend.high, scale);
}

} // namespace raystack
