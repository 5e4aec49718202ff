#pragma once

#include "analysis/ray_tree.h"

namespace raystack::gui {

/// The bounces from the camera to `bounce_of(ray)`, and on from there by the branch that was traced first.
std::vector<int> path_through(const RayTree& tree, int ray);

/// The ray to look at first: one with a finding; else the one at which an explicit stack is fullest; else the
/// bounce that gathers the most light. The tree has rays.
int telling_ray(const RayTree& tree);

} // namespace raystack::gui
