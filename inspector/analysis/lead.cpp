#include "analysis/lead.h"

#include <algorithm>
#include <cmath>

namespace raystack {

namespace {

std::vector<double> reals_of(const WatchedValue& value) {
    std::vector<double> reals;
    for (const Scalar& component : value.components) {
        if (const auto* single = std::get_if<float>(&component)) reals.push_back(*single);
        if (const auto* wide = std::get_if<double>(&component)) reals.push_back(*wide);
    }
    return reals;
}

/// A distance is infinite for "no hit".
bool is_spoiled(const WatchedValue& value) {
    const std::string& name = value.site.name;
    const bool distance = name == "t" || name.starts_with("t_") || name.ends_with(".t") ||
                          name.find("dist") != std::string::npos;
    return std::ranges::any_of(
        reals_of(value), [&](double real) { return std::isnan(real) || (!distance && std::isinf(real)); });
}

bool is_hazard(const WatchedValue& value) {
    const std::vector<double> reals = reals_of(value);
    if (reals.size() == 1) return reals[0] <= 0;
    return !reals.empty() && std::ranges::count(reals, 0.0) == std::ssize(reals);
}

} // namespace

std::optional<WatchedValue> lead_behind(const Capture& capture, const Track& track, std::size_t step) {
    constexpr std::size_t reach = 3;
    std::vector<WatchedValue> recent;
    for (std::size_t index = 0; index < step; ++index) {
        if (track.events[index].kind != EventKind::Value) continue;
        WatchedValue value = decode_value(capture, track, index);
        value.step = index;
        if (is_spoiled(value)) break;
        if (recent.size() == reach) recent.erase(recent.begin());
        recent.push_back(std::move(value));
    }
    const auto hazard = std::find_if(recent.rbegin(), recent.rend(), is_hazard);
    return hazard != recent.rend() ? std::optional(*hazard) : std::nullopt;
}

} // namespace raystack
