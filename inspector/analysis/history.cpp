#include "analysis/history.h"

#include "analysis/steps.h"
#include "support/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace raystack {

History history_of(const Capture& capture, const std::string& name, std::optional<int> sample) {
    constexpr std::size_t most_names = 20;
    History history;
    std::vector<std::string> others;
    for (const Track& track : capture.tracks) {
        if (sample && track.sample != sample) continue;
        const Steps steps(capture, track, false);
        for (std::size_t index = 0; index < steps.size(); ++index) {
            Step step = steps[index];
            for (WatchedValue& value : step.values) {
                value.scope = step.scope;
                if (value.site.name == name) {
                    history.push_back({std::move(value), track.thread, track.sample});
                } else if (others.size() < most_names && std::ranges::count(others, value.site.name) == 0) {
                    others.push_back(value.site.name);
                }
            }
        }
    }
    if (!history.empty()) return history;
    throw InputError(fmt::format(R"(no value called "{}" was recorded{}{})", name,
                                 others.empty() ? "" : "; there are: ", fmt::join(others, ", ")));
}

std::vector<std::string_view> value_names(const Capture& capture, const Event& event) {
    switch (event.kind) {
    case EventKind::Value: return {capture.sites[event.site].name};
    case EventKind::Access: return {capture.sites[event.words[probe::AccessedArray]].name};
    case EventKind::Ray: return {"ray.origin", "ray.direction", "ray.t"};
    case EventKind::Contribution: return {"contribution"};
    case EventKind::Result: return {"result"};
    default: return {};
    }
}

std::vector<std::string> value_names(const Capture& capture) {
    std::vector<std::string> names;
    std::set<std::string_view> listed;
    std::vector<bool> watched(capture.sites.size());
    for (const Track& track : capture.tracks) {
        for (const Event& event : track.events) {
            if (event.kind == EventKind::Value && watched[event.site]) continue;
            if (event.kind == EventKind::Value) watched[event.site] = true;
            for (const std::string_view name : value_names(capture, event))
                if (listed.insert(name).second) names.emplace_back(name);
        }
    }
    return names;
}

std::vector<std::size_t> steps_naming(const Capture& capture, const Track& track, std::string_view name) {
    std::vector<std::size_t> steps;
    for (std::size_t step = 0; step < track.events.size(); ++step) {
        const Event& event = track.events[step];
        if (event.kind == EventKind::Value ? capture.sites[event.site].name == name
                                           : std::ranges::count(value_names(capture, event), name) > 0)
            steps.push_back(step);
    }
    return steps;
}

WatchedValue value_named(const Capture& capture, const Track& track, std::size_t step,
                         std::string_view name) {
    const std::vector<std::string_view> names = value_names(capture, track.events[step]);
    return std::move(step_values(capture, track, step).at(std::ranges::find(names, name) - names.begin()));
}

} // namespace raystack
