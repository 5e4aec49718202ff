#include "report/find_report.h"

#include "report/json_fields.h"
#include "report/table.h"
#include "report/text_report.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <bit>

namespace raystack {

namespace {

Json json_of_site(const std::optional<Site>& site) {
    return site ? Json{{"name", site->name}, {"file", site->file}, {"line", site->line}} : Json();
}

} // namespace

std::string describe_lead(const WatchedValue& lead) {
    return fmt::format("just after {} = {} ({})", lead.site.name, to_short_text(lead),
                       short_place(lead.site));
}

std::string describe(const Culprit& culprit) {
    return fmt::format("{} = {} at depth {} {}", culprit.site.name, culprit.value, culprit.depth,
                       culprit.reason);
}

std::string text_report(const std::vector<Outlier>& outliers) {
    if (outliers.empty()) return "No outliers.\n";
    std::vector<TableRow> rows = {
        {"outlier", "pixel", "sample", "luminance", "around it", "line", "culprit"}};
    for (const Outlier& outlier : outliers) {
        rows.push_back({fmt::format("{:.0f}x {}", outlier.severity, outlier.bright ? "bright" : "dark"),
                        fmt::format("{},{}", outlier.pixel.x, outlier.pixel.y),
                        std::to_string(outlier.sample), to_short_text(outlier.luminance),
                        to_short_text(outlier.usual),
                        outlier.culprit ? short_place(outlier.culprit->site) : "",
                        outlier.culprit ? describe(*outlier.culprit) : ""});
    }
    return text_table(rows, "");
}

Json json_report(const std::vector<Outlier>& outliers) {
    Json list = Json::array();
    for (const Outlier& outlier : outliers) {
        Json factor;
        if (const std::optional<Culprit>& culprit = outlier.culprit) {
            factor = json_of_site(culprit->site);
            factor["depth"] = culprit->depth;
            factor["message"] = describe(*culprit);
        }
        list.push_back({{"kind", outlier.bright ? "bright" : "dark"},
                        {"pixel", outlier.pixel},
                        {"sample", outlier.sample},
                        {"luminance", json_number(outlier.luminance)},
                        {"usual", json_number(outlier.usual)},
                        {"severity", json_number(outlier.severity)},
                        {"factor", factor}});
    }
    return list;
}

std::vector<std::pair<std::string, std::string>> facts_of(const NearMiss& miss, const MissedRay& ray) {
    if (miss.verdict == NearMiss::Verdict::Absent) return {};
    std::vector<std::pair<std::string, std::string>> facts;
    if (miss.triangle) facts.emplace_back("triangle", std::to_string(*miss.triangle));
    if (miss.barycentrics) facts.emplace_back("barycentrics", to_text(*miss.barycentrics));
    facts.emplace_back("t", fmt::format("{}", miss.t));
    facts.emplace_back("ray's range", fmt::format("0 < t < {}", ray.t_max));
    facts.emplace_back("ray's hit", ray.t_hit ? fmt::format("t = {}", *ray.t_hit) : "none");
    facts.emplace_back("gap", fmt::format("{}", miss.gap));
    facts.emplace_back("nearest point", to_text(miss.point));
    if (miss.alpha) facts.emplace_back("alpha", fmt::format("{}", *miss.alpha));
    return facts;
}

std::string text_report(const NearMiss& miss, const MissedRay& ray) {
    std::vector<TableRow> rows;
    for (const auto& [name, value] : facts_of(miss, ray)) rows.push_back({name, value});
    return printable(explain(miss, ray)) + "\n" + text_table(rows, "  ");
}

Json json_report(const NearMiss& miss, const MissedRay& ray) {
    const bool present = miss.verdict != NearMiss::Verdict::Absent;
    return {{"object", miss.object},
            {"verdict", name_of(miss.verdict)},
            {"message", explain(miss, ray)},
            {"triangle", or_null(miss.triangle)},
            {"barycentrics", miss.barycentrics ? json_numbers(*miss.barycentrics) : Json()},
            {"t", present ? json_number(miss.t) : Json()},
            {"t_max", json_number(ray.t_max)},
            {"t_hit", ray.t_hit ? json_number(*ray.t_hit) : Json()},
            {"gap", present ? json_number(miss.gap) : Json()},
            {"point", present ? json_numbers(miss.point) : Json()},
            {"alpha", miss.alpha ? json_number(*miss.alpha) : Json()}};
}

std::string list_lanes(std::uint32_t lanes) {
    std::vector<std::string> runs;
    for (std::uint64_t left = lanes; left != 0;) {
        const int first = std::countr_zero(left);
        const int last = first + std::countr_one(left >> first) - 1;
        runs.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
        left &= ~std::uint64_t{0} << (last + 1);
    }
    return fmt::format("{}", fmt::join(runs, ", "));
}

std::string describe_turn(const std::optional<Site>& next) {
    return next ? fmt::format("{} ({})", next->name, short_place(*next)) : "the end";
}

std::string text_report(const Warp& warp, int reference, const std::optional<Site>& site, int turn) {
    std::string text;
    if (site) {
        std::vector<TableRow> rows = {
            {"lane", "pixel", fmt::format("{}, turn {}", describe_turn(site), turn + 1)}};
        for (int lane = 0; const auto& value : warp.values(*site, turn)) {
            const Track* track = warp.track(lane);
            const std::string pixel = track != nullptr && track->pixel
                                          ? fmt::format("{},{}", track->pixel->x, track->pixel->y)
                                          : "";
            rows.push_back({fmt::format("{}{}", lane, lane == reference ? " *" : ""), pixel,
                            value ? to_text(*value) : (track != nullptr ? "not reached" : "idle")});
            ++lane;
        }
        text = text_table(rows, "") + "\n";
    }
    std::vector<TableRow> rows = {
        {"bounce", fmt::format("lane {} goes to", reference), "others go to", "lanes"}};
    for (const Warp::Parting& parting : warp.partings(reference))
        rows.push_back({std::to_string(parting.bounce), describe_turn(parting.stay),
                        describe_turn(parting.leave), list_lanes(parting.lanes)});
    return text + (rows.size() > 1 ? text_table(rows, "") : "Every lane takes the same path.\n");
}

Json json_report(const Warp& warp, int reference, const std::optional<Site>& site, int turn) {
    const auto values = warp.values(site.value_or(Site{}), turn);
    Json lanes = Json::array();
    for (int lane = 0; lane < Warp::lanes; ++lane) {
        const Track* track = warp.track(lane);
        lanes.push_back({{"lane", lane},
                         {"pixel", track != nullptr ? or_null(track->pixel) : Json()},
                         {"value", values.at(lane) ? json_of_value(*values.at(lane)) : Json()}});
    }
    Json partings = Json::array();
    for (const Warp::Parting& parting : warp.partings(reference)) {
        Json leaving = Json::array();
        for (int lane = 0; lane < Warp::lanes; ++lane)
            if ((parting.lanes >> lane & 1) != 0) leaving.push_back(lane);
        partings.push_back({{"bounce", parting.bounce},
                            {"lanes", leaving},
                            {"stay", json_of_site(parting.stay)},
                            {"leave", json_of_site(parting.leave)}});
    }
    return {{"lane", reference}, {"lanes", lanes}, {"partings", partings}};
}

} // namespace raystack
