#include "report/compare_report.h"

#include "report/json_fields.h"
#include "report/table.h"
#include "report/text_report.h"

#include <fmt/core.h>

#include <cmath>

namespace raystack {
namespace {

Json json_of_pair(const std::optional<ValuePair>& values) {
    if (!values) return {};
    return {{"name", values->a.site.name},
            {"a", json_of_value(values->a).at("value")},
            {"b", json_of_value(values->b).at("value")},
            {"component", or_null(values->component)},
            {"ulps", or_null(values->ulps)},
            {"file", values->a.site.file},
            {"line", values->a.site.line}};
}

} // namespace

std::string percent_text(double share, bool sign) {
    if (!std::isfinite(share)) return share < 0 ? "-inf" : "inf";
    const double percent = std::abs(100 * share);
    const int decimals = percent >= 9.95 || percent == 0 ? 0
                         : percent >= 0.995              ? 1
                         : percent >= 0.0995             ? 2
                                                         : 3;
    return fmt::format("{}{:.{}f}%", share < 0 ? "-" : sign ? "+" : "", percent, decimals);
}

std::string change_text(float change) {
    return change > rounding_share || change == 0 ? percent_text(change) : fmt::format("{:.0e}", change);
}

std::string describe(const ValuePair& values) {
    const auto side = [&](const WatchedValue& value) {
        return values.component ? to_text(value.components[*values.component]) : to_text(value);
    };
    return fmt::format("{}{} at {}, {} against {}{}", values.a.site.name,
                       values.component ? fmt::format("[{}]", *values.component) : "",
                       short_place(values.a.site), side(values.a), side(values.b),
                       values.ulps ? ", " + counted(*values.ulps, "ULP") : "");
}

std::string describe(const Cause& cause) {
    if (cause.kind == Cause::Kind::Unrepeatable)
        return "a replay does not repeat the render; look for an unset variable, or state that samples share";
    return cause.site.line > 0 ? cause.what + " at " + short_place(cause.site) : cause.what;
}

std::string samples_text(const Cause& cause) {
    if (cause.differing_samples == 0) return "no sample's result differs";
    if (cause.differing_samples == 1) return fmt::format("only sample {} differs", cause.first_sample);
    return fmt::format("{} samples differ, from sample {} on", cause.differing_samples, cause.first_sample);
}

std::string verdict_of(const Changes& changes) {
    if (changes.changed == 0) return fmt::format("No change in {}", counted(changes.pixels, "pixel"));
    const std::string count = fmt::format("{} of {} {}", changes.changed, counted(changes.pixels, "pixel"),
                                          changes.changed == 1 ? "differs" : "differ");
    return fmt::format("{}, {} by more than rounding", count,
                       changes.beyond_rounding == 0 ? "none" : std::to_string(changes.beyond_rounding));
}

std::string text_report(const Cause& cause, const SideNames& names) {
    std::string text = fmt::format("Pixel {},{} changes by {}: {}.\n", cause.pixel.x, cause.pixel.y,
                                   change_text(cause.change), samples_text(cause));
    if (cause.kind == Cause::Kind::Unrepeatable) return text + "Cause: " + describe(cause) + ".\n";
    text += fmt::format("Cause, in sample {}: {}\n", cause.sample, printable(describe(cause))) +
            text_table({{names.a, cause.a}, {names.b, cause.b}}, "    ");
    std::vector<TableRow> values;
    if (cause.last) values.push_back({"Last to differ before it:", describe(*cause.last)});
    if (cause.first) values.push_back({"First to differ:", describe(*cause.first)});
    return text + text_table(values, "");
}

std::string text_report(const Changes& changes, const SideNames& names) {
    constexpr std::size_t most_rows = 20;
    std::string verdict = fmt::format("{}, at {} spp.\n", verdict_of(changes), changes.samples);
    if (changes.causes.empty()) return verdict;
    std::vector<TableRow> table{{"pixels", "up to", "at", "line", "cause"}};
    for (const auto& [worst, pixels] : changes.causes) {
        if (table.size() > most_rows) {
            table.push_back({"", fmt::format("... {} more", changes.causes.size() - most_rows)});
            break;
        }
        table.push_back({std::to_string(pixels.size()), change_text(worst.change),
                         fmt::format("{},{}", worst.pixel.x, worst.pixel.y),
                         worst.site.line > 0 ? short_place(worst.site) : "-",
                         worst.what.empty() ? describe(worst) : worst.what});
    }
    const std::string which = changes.explained() == changes.changed
                                  ? "them all"
                                  : fmt::format("the {} that changed most", changes.explained());
    return fmt::format("{}\nThe causes of {}:\n{}\n{}", verdict, which, text_table(table, "  "),
                       text_report(changes.causes.front().worst, names));
}

Json json_report(const Cause& cause) {
    constexpr std::array kinds{"branch", "jump", "rounding", "unrepeatable"};
    const bool placed = cause.site.line > 0;
    return {{"kind", kinds.at(static_cast<std::size_t>(cause.kind))},
            {"message", describe(cause)},
            {"name", placed ? Json(cause.site.name) : Json()},
            {"file", placed ? Json(cause.site.file) : Json()},
            {"line", placed ? Json(cause.site.line) : Json()},
            {"a", cause.a},
            {"b", cause.b},
            {"pixel", cause.pixel},
            {"change", json_number(cause.change)},
            {"sample", cause.sample},
            {"first_sample", cause.differing_samples > 0 ? Json(cause.first_sample) : Json()},
            {"differing_samples", cause.differing_samples},
            {"first", json_of_pair(cause.first)},
            {"last", json_of_pair(cause.last)}};
}

Json json_report(const Changes& changes) {
    Json causes = Json::array();
    for (const auto& [worst, pixels] : changes.causes)
        causes.emplace_back(json_report(worst)).update({{"count", pixels.size()}, {"pixels", pixels}});
    return {{"equal", changes.changed == 0},
            {"spp", changes.samples},
            {"pixels", changes.pixels},
            {"differing", changes.changed},
            {"beyond_rounding", changes.beyond_rounding},
            {"explained", changes.explained()},
            {"causes", causes}};
}

} // namespace raystack
