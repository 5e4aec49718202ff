#include "report/compare_report.h"

#include "report/json_fields.h"
#include "report/table.h"
#include "report/text_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace raystack {
namespace {

constexpr std::array channel_names{"red", "green", "blue"};

/// Whether all channels are off by about as much.
bool is_grey_bias(const BiasedRegion& region) {
    const Float3 ratio = region.ratio();
    const float plainest = ratio[region.channel];
    return std::ranges::all_of(ratio, [&](float other) {
        return other == plainest || std::abs(other - plainest) <= std::abs(plainest - 1) / 2;
    });
}

std::uint64_t biased_pixels(const BiasReport& report) {
    return std::ranges::count(report.map.present, 1);
}

Json json_of_means(const BiasedRegion& region) {
    if (!region.finite)
        return {{"mean", {}}, {"reference", {}}, {"ratio", {}}, {"channel", {}}, {"sigmas", {}}};
    return {{"mean", json_numbers(region.mean)},
            {"reference", json_numbers(region.reference)},
            {"ratio", json_numbers(region.ratio())},
            {"channel", region.channel},
            {"sigmas", json_number(region.sigmas)}};
}

} // namespace

std::string bias_text(const BiasedRegion& region) {
    if (!region.finite) return "not finite";
    const float bias = region.ratio()[region.channel] - 1;
    const std::string size = is_finite(bias) ? percent_text(bias, true) : "not black";
    return is_grey_bias(region) ? size : fmt::format("{} {}", channel_names.at(region.channel), size);
}

std::string sigmas_text(const BiasedRegion& region) {
    if (!region.finite) return "";
    return region.sigmas < 1e5F ? fmt::format("{:.0f}", region.sigmas) : "exact";
}

std::string verdict_of(const BiasReport& report) {
    if (!report.biased()) return "No bias found";
    const double share =
        static_cast<double>(biased_pixels(report)) / static_cast<double>(report.frame.pixels);
    return fmt::format("Biased in {}, over {} of the frame", counted(report.regions.size(), "region"),
                       percent_text(share));
}

std::string frame_text(const BiasReport& report) {
    const int channel = report.frame.channel;
    return fmt::format("The whole frame is {:.4f} times the path tracer's in {}, between {:.4f} and {:.4f}",
                       report.frame.ratio()[channel], channel_names.at(channel), report.low[channel],
                       report.high[channel]);
}

std::string sensitivity_text(const BiasReport& report) {
    if (!is_finite(report.least_bias)) return "The path tracer's frame is black, so this says little";
    std::string text = fmt::format("At {} spp, a bias under about {} of the whole frame", report.samples,
                                   percent_text(report.least_bias));
    if (!report.tiles.empty()) {
        const auto [side, bias] = report.tiles[report.tiles.size() / 2];
        text += fmt::format(", or {} of a tile of {}x{},", percent_text(bias), side, side);
    }
    return text + " would go unseen";
}

std::string text_report(const BiasReport& report) {
    constexpr std::size_t most_rows = 12;
    std::vector<TableRow> table{
        {"region X,Y,W,H", "off by", "sigmas", "mean", "path tracer's", "plainest at"}};
    for (const BiasedRegion& region : report.regions) {
        if (table.size() > most_rows) {
            table.push_back({fmt::format("... {} more", report.regions.size() - most_rows)});
            break;
        }
        const auto [x, y, width, height] = region.bounds;
        table.push_back({fmt::format("{},{},{},{}", x, y, width, height), bias_text(region),
                         sigmas_text(region), region.finite ? to_short_text(region.mean) : "",
                         region.finite ? to_short_text(region.reference) : "",
                         fmt::format("{},{}{}{}", region.pixel.x, region.pixel.y,
                                     region.object.empty() ? "" : " on ", region.object)});
    }
    return fmt::format("{}.\n{}{}.\n{}.\n", verdict_of(report),
                       report.biased() ? text_table(table, "  ") + "\n" : "", frame_text(report),
                       sensitivity_text(report));
}

Json json_report(const BiasReport& report) {
    Json regions = Json::array();
    for (const BiasedRegion& region : report.regions) {
        const auto [x, y, width, height] = region.bounds;
        regions
            .emplace_back(Json{{"rectangle", {x, y, width, height}},
                               {"pixels", region.pixels},
                               {"pixel", region.pixel},
                               {"object", region.object.empty() ? Json() : Json(region.object)},
                               {"finite", region.finite}})
            .update(json_of_means(region));
    }
    Json frame = json_of_means(report.frame);
    frame.update({{"low", json_numbers(report.low)},
                  {"high", json_numbers(report.high)},
                  {"least_bias", json_number(report.least_bias)}});
    Json tiles = Json::array();
    for (const auto [side, bias] : report.tiles)
        tiles.push_back({{"side", side}, {"least_bias", json_number(bias)}});
    return {{"biased", report.biased()},
            {"spp", report.samples},
            {"batches", report.batches},
            {"pixels", report.frame.pixels},
            {"differing", biased_pixels(report)},
            {"frame", frame},
            {"tiles", tiles},
            {"regions", regions}};
}

} // namespace raystack
