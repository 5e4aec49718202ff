#include "find/warp.h"

#include "find/layer.h"

#include <algorithm>
#include <map>
#include <span>

namespace raystack {

namespace {

/// The events that show which way a thread went.
std::vector<std::size_t> route_of(const Track& track) {
    std::vector<std::size_t> route;
    for (std::size_t step = 0; step < track.events.size(); ++step) {
        const EventKind kind = track.events[step].kind;
        if (kind != EventKind::ScopeEnd && kind != EventKind::Finding && kind != EventKind::More &&
            kind != EventKind::Slots && kind != EventKind::SlotValue)
            route.push_back(step);
    }
    return route;
}

} // namespace

Warp::Warp(const Capture& capture, const ThreadId& member, std::optional<int> sample) : capture_(capture) {
    for (const Track& track : capture.tracks) {
        const ThreadId& thread = track.thread;
        if (thread.launch != member.launch || thread.block != member.block || thread.warp() != member.warp())
            continue;
        const Track*& chosen = tracks_.at(thread.lane());
        if (chosen == nullptr || (chosen->sample != sample && track.sample == sample)) chosen = &track;
    }
}

std::array<std::optional<WatchedValue>, Warp::lanes> Warp::values(const Site& site, int turn) const {
    const auto number = std::ranges::find(capture_.sites, site) - capture_.sites.begin();
    std::array<std::optional<WatchedValue>, lanes> found;
    for (int lane = 0; lane < lanes; ++lane) {
        const Track* lanes_track = track(lane);
        int passes = 0;
        for (std::size_t step = 0; lanes_track != nullptr && step < lanes_track->events.size(); ++step) {
            const Event& event = lanes_track->events[step];
            if (event.kind != EventKind::Value || event.site != number || passes++ != turn) continue;
            found.at(lane) = decode_value(capture_, *lanes_track, step);
            found.at(lane)->step = step;
            break;
        }
    }
    return found;
}

std::vector<Warp::Parting> Warp::partings(int reference) const {
    const Track* ours = track(reference);
    if (ours == nullptr) return {};
    const std::vector<std::size_t> route = route_of(*ours);
    std::map<std::pair<std::size_t, std::optional<std::uint32_t>>, Parting> found;
    for (int lane = 0; lane < lanes; ++lane) {
        const Track* theirs = track(lane);
        if (theirs == nullptr) continue;
        const std::vector<std::size_t> other = route_of(*theirs);
        const auto [stay, leave] = std::ranges::mismatch(route, other, [&](std::size_t a, std::size_t b) {
            return ours->events[a].site == theirs->events[b].site;
        });
        if (stay == route.end() && leave == other.end()) continue;

        const std::size_t step = stay != route.end() ? *stay : ours->events.size();
        const auto site = leave != other.end() ? std::optional(theirs->events[*leave].site) : std::nullopt;
        Parting& parting = found[{step, site}];
        parting.lanes |= 1U << lane;
        parting.step = step;
        parting.bounce = bounce_at(*ours, step);
        if (stay != route.end()) parting.stay = capture_.sites[ours->events[step].site];
        if (site) parting.leave = capture_.sites[*site];
    }
    std::vector<Parting> in_order;
    in_order.reserve(found.size());
    for (const auto& [key, parting] : found) in_order.push_back(parting);
    return in_order;
}

int turn_of(const Track& track, std::size_t step, std::size_t first) {
    const Event& event = track.events[step];
    return static_cast<int>(std::ranges::count_if(
        std::span(track.events).subspan(first, step - first),
        [&](const Event& earlier) { return earlier.site == event.site && earlier.kind == event.kind; }));
}

} // namespace raystack
