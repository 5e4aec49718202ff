// Finds a ray's parent from where it starts, for tracers that do not say.
#pragma once

#include "analysis/ray_tree.h"

#include <span>

namespace raystack {

/// The earlier ray at whose hit this one starts, or which it continues straight on from beyond that hit. The
/// origin may be offset from the surface, and `t` may be a distance or a multiple of the direction. Of rays
/// that fit about equally well, it is the latest. Shadow rays have no children.
std::optional<int> parent_by_geometry(std::span<const TracedRay> earlier, const TracedRay& ray);

} // namespace raystack
