#include "analysis/steps.h"

#include "analysis/findings.h"
#include "analysis/ray_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace raystack {
namespace {

FindingKind finding_in(const Event& event) {
    return static_cast<FindingKind>(event.words[probe::Kind]);
}

/// Which thread meets a race is chance, and a bad number is compared where it was recorded.
bool is_comparable(FindingKind kind, bool summary) {
    if (kind == FindingKind::Race || kind == FindingKind::ShapeDependent) return false;
    return summary || (kind != FindingKind::Nan && kind != FindingKind::Inf && kind != FindingKind::Negative);
}

bool is_step(const Event& event, bool summary) {
    switch (event.kind) {
    case EventKind::Finding: return is_comparable(finding_in(event), summary);
    case EventKind::Result: return true;
    case EventKind::Value:
    case EventKind::ScopeBegin:
    case EventKind::Ray:
    case EventKind::Contribution:
    case EventKind::End:
    case EventKind::Access:
    case EventKind::Push:
    case EventKind::Pop: return !summary;
    default: return false;
    }
}

/// Tells apart the things that one site can do.
std::uint32_t variety_of(const Event& event) {
    switch (event.kind) {
    case EventKind::Finding: return event.words[probe::Kind];
    case EventKind::Ray: return event.words[7];
    case EventKind::Access: return event.words[probe::AccessedArray] * 4 + event.words[probe::HowAccessed];
    default: return 0;
    }
}

} // namespace

std::string step_name(const Capture& capture, const Event& event) {
    const Site& site = capture.sites[event.site];
    switch (event.kind) {
    case EventKind::Access:
        return fmt::format("{} {}", name_of(access_kind(event)),
                           capture.sites[event.words[probe::AccessedArray]].name);
    case EventKind::ScopeBegin: return "enter " + site.name;
    case EventKind::Ray: {
        const auto kind = static_cast<RayKind>(event.words[7]);
        return kind == RayKind::Unspecified ? "ray" : fmt::format("{} ray", name_of(kind));
    }
    case EventKind::Contribution: return "contribution";
    case EventKind::Result: return "result";
    case EventKind::End: return "end: " + site.name;
    case EventKind::Push: return "push";
    case EventKind::Pop: return "pop";
    case EventKind::Finding: return fmt::format("{}: {}", name_of(finding_in(event)), site.name);
    default: return site.name;
    }
}

std::vector<WatchedValue> step_values(const Capture& capture, const Track& track, std::size_t index) {
    const Event& event = track.events[index];
    switch (event.kind) {
    case EventKind::Value: return {decode_value(capture, track, index)};
    case EventKind::Access: return {decode_value(capture, event)};
    case EventKind::Ray:
        return {decode_floats(capture, event, "ray.origin", 0, 3),
                decode_floats(capture, event, "ray.direction", 3, 3),
                decode_floats(capture, event, "ray.t", 6, 1)};
    case EventKind::Contribution: return {decode_floats(capture, event, "contribution", 0, 3)};
    case EventKind::Result: return {decode_floats(capture, event, "result", 0, 3)};
    default: return {};
    }
}

Steps::Steps(const Capture& capture, const Track& track, bool summary) : capture_(capture), track_(track) {
    std::vector<const std::string*> scopes{nullptr};
    for (std::size_t index = 0; index < track.events.size(); ++index) {
        const Event& event = track.events[index];
        if (is_step(event, summary)) marks_.push_back({index, scopes.back()});
        if (summary) continue;
        if (event.kind == EventKind::ScopeBegin) scopes.push_back(&capture.sites[event.site].name);
        if (event.kind == EventKind::ScopeEnd && scopes.size() > 1) scopes.pop_back();
    }
    order_reads();
    number_places();
}

/// In `x[i] + y[j]` each compiler chooses which to read first.
void Steps::order_reads() {
    const auto line_read = [&](const Mark& mark) {
        const Event& event = track_.events[mark.event];
        const bool read = event.kind == EventKind::Access && access_kind(event) == AccessKind::Read;
        return read ? capture_.sites[event.site].line : -1;
    };
    const auto element = [&](const Mark& mark) {
        const auto& words = track_.events[mark.event].words;
        return std::tie(capture_.sites[words[probe::AccessedArray]].name, words[probe::AccessedIndex],
                        mark.event);
    };
    for (auto first = marks_.begin(); first != marks_.end();) {
        const int line = line_read(*first);
        const auto last =
            std::find_if(first, marks_.end(), [&](const Mark& mark) { return line_read(mark) != line; });
        if (line >= 0) std::ranges::sort(first, last, {}, element);
        first = last;
    }
}

void Steps::number_places() {
    std::map<std::tuple<std::uint32_t, EventKind, std::uint32_t, const std::string*>, std::size_t> places;
    std::map<std::pair<std::uint32_t, EventKind>, int> turns;
    for (std::size_t index = 0; index < marks_.size(); ++index) {
        Mark& mark = marks_[index];
        const Event& event = track_.events[mark.event];
        const auto [entry, added] =
            places.try_emplace({event.site, event.kind, variety_of(event), mark.scope}, places.size());
        if (added) first_steps_.push_back(index);
        mark.place = entry->second;
        mark.turn = ++turns[{event.site, event.kind}];
    }
}

Step Steps::operator[](std::size_t index) const {
    const Mark& mark = marks_[index];
    const Event& event = track_.events[mark.event];
    const Site& site = capture_.sites[event.site];
    return {.kind = event.kind,
            .name = step_name(capture_, event),
            .site = site,
            .scope = mark.scope != nullptr ? *mark.scope : "",
            .turn = mark.turn,
            .values = step_values(capture_, track_, mark.event)};
}

} // namespace raystack
