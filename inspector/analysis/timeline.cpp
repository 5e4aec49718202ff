#include "analysis/timeline.h"

#include <algorithm>
#include <map>
#include <utility>

namespace raystack {
namespace {

/// An Array's access leaves nothing but its snapshot. A Stack's is followed by the push or pop.
bool is_lone_snapshot(const Track& track, std::size_t step) {
    if (track.events[step].words[probe::OpensSnapshot] == 0) return false;
    for (++step; step < track.events.size(); ++step) {
        const Event& event = track.events[step];
        if (event.kind == EventKind::Slots && event.words[probe::OpensSnapshot] != 0) return true;
        if (event.kind == EventKind::Slots || event.kind == EventKind::SlotValue ||
            event.kind == EventKind::More)
            continue;
        return event.kind != EventKind::Push && event.kind != EventKind::Pop;
    }
    return true;
}

bool is_stop(const Track& track, std::size_t step) {
    switch (track.events[step].kind) {
    case EventKind::Value:
    case EventKind::Ray:
    case EventKind::Contribution:
    case EventKind::End:
    case EventKind::Push:
    case EventKind::Pop:
    case EventKind::Finding:
    case EventKind::Result:
    case EventKind::Access: return true;
    case EventKind::Slots: return is_lone_snapshot(track, step);
    default: return false;
    }
}

/// A pop belongs to the ray that it leads to, and whatever else has no ray to the one before.
void share_out(Timeline& timeline, const Track& track) {
    std::optional<int> ray;
    for (std::size_t index = timeline.size(); index-- > 0;) {
        Stop& stop = timeline[index];
        const EventKind kind = track.events[stop.step].kind;
        if (kind == EventKind::Ray) ray = stop.ray;
        if (kind == EventKind::Pop) stop.ray = ray;
    }
    ray = 0;
    for (Stop& stop : timeline) ray = stop.ray = stop.ray ? stop.ray : ray;
}

template <class Wanted>
std::optional<std::size_t> first_after(const Timeline& timeline, std::size_t from, const Wanted& wanted) {
    for (std::size_t index = from + 1; index < timeline.size(); ++index)
        if (wanted(timeline[index])) return timeline[index].step;
    return {};
}

} // namespace

Timeline timeline_of(const Track& track, const RayTree& tree) {
    Timeline timeline;
    std::vector<std::size_t> scopes;
    std::map<std::pair<std::uint32_t, EventKind>, std::size_t> latest;
    for (std::size_t step = 0; step < track.events.size(); ++step) {
        const Event& event = track.events[step];
        if (event.kind == EventKind::ScopeBegin) scopes.push_back(step);
        if (event.kind == EventKind::ScopeEnd && !scopes.empty()) scopes.pop_back();
        if (!is_stop(track, step)) continue;
        Stop& stop = timeline.emplace_back(Stop{step, tree.owners[step]});
        stop.nesting = static_cast<int>(scopes.size());
        if (!scopes.empty()) {
            stop.scope = track.events[scopes.back()].site;
            stop.visit = scopes.back() + 1;
        }
        const auto [entry, added] = latest.try_emplace({event.site, event.kind}, step);
        if (!added) stop.earlier = std::exchange(entry->second, step);
    }
    if (!tree.rays.empty()) share_out(timeline, track);
    return timeline;
}

std::size_t stop_at(const Timeline& timeline, std::size_t step) {
    const auto after = std::ranges::upper_bound(timeline, step, {}, &Stop::step);
    return after == timeline.begin() ? 0 : after - timeline.begin() - 1;
}

std::optional<std::size_t> step_into(const Timeline& timeline, const RayTree& tree, std::size_t step) {
    if (timeline.empty()) return {};
    const std::size_t from = stop_at(timeline, step);
    const Stop& here = timeline[from];
    if (!here.ray)
        return first_after(timeline, from, [&](const Stop& stop) { return stop.visit > here.step; });
    const TracedRay& ray = tree.rays[*here.ray];
    const int bounce = bounce_of(tree, ray.id);
    std::optional<std::size_t> shadow;
    for (const TracedRay& child : tree.rays) {
        if (child.parent != bounce) continue;
        if (child.kind != RayKind::Shadow) return child.step;
        if (!shadow && child.id > ray.id) shadow = child.step;
    }
    return shadow;
}

std::optional<std::size_t> step_out(const Timeline& timeline, const RayTree& tree, std::size_t step) {
    if (timeline.empty()) return {};
    const std::size_t from = stop_at(timeline, step);
    const Stop& here = timeline[from];
    if (!here.ray)
        return first_after(timeline, from, [&](const Stop& stop) { return stop.nesting < here.nesting; });
    const std::optional<int> parent = tree.rays[*here.ray].parent;
    return parent ? std::optional(tree.rays[*parent].step) : std::nullopt;
}

std::optional<std::size_t> first_step_at(const Capture& capture, const Track& track, const Site& site,
                                         std::optional<EventKind> kind) {
    std::optional<std::size_t> on_line;
    for (std::size_t step = 0; step < track.events.size(); ++step) {
        const Event& event = track.events[step];
        if (kind ? event.kind != kind : !is_stop(track, step)) continue;
        const Site& there = capture.sites[event.site];
        if (there.line != site.line || there.file != site.file) continue;
        if (there.name == site.name) return step;
        if (!on_line) on_line = step;
    }
    return on_line;
}

} // namespace raystack
