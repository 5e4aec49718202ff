// A track as a debugger walks it: the events that one can stop at, and the ways from one to another.
#pragma once

#include "analysis/ray_tree.h"

namespace raystack {

struct Stop {
    std::size_t step = 0;               ///< the event's index in the track
    std::optional<int> ray;             ///< nothing only if the track has none
    std::optional<std::uint32_t> scope; ///< the site of the innermost RS_SCOPE
    int nesting = 0;                    ///< how many scopes are open
    std::size_t visit = 0;              ///< tells one pass through the scope from another
    std::optional<std::size_t> earlier; ///< the step at which the track last did the same thing
};

using Timeline = std::vector<Stop>;

/// `tree` is that track's.
Timeline timeline_of(const Track& track, const RayTree& tree);

/// The index of the last stop at or before the step, or else 0.
std::size_t stop_at(const Timeline& timeline, std::size_t step);

/// The step that traces the ray's first bounce, or else its first shadow ray. In a track without rays, the
/// first step of the next scope.
std::optional<std::size_t> step_into(const Timeline& timeline, const RayTree& tree, std::size_t step);

/// The step that traced the ray's parent. In a track without rays, the first step after the scope.
std::optional<std::size_t> step_out(const Timeline& timeline, const RayTree& tree, std::size_t step);

/// The first event of that kind, or of any kind, on the site's line. One with the site's name is preferred.
std::optional<std::size_t> first_step_at(const Capture& capture, const Track& track, const Site& site,
                                         std::optional<EventKind> kind = {});

} // namespace raystack
