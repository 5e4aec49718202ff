// Carrying nodes from one scene to another, for copy and paste and for import.
#pragma once

#include "scene/scene.h"

#include <span>

namespace raystack {

/// A scene of these nodes and their descendants, where they stand in the world, with only what they use.
Scene extract_nodes(const Scene& scene, std::span<const Id> ids);

/// Adds the fragment's nodes, meshes, materials and textures under free ids, and returns its root nodes. A
/// mesh, material or texture that the scene has already is shared. The settings and environment are not
/// taken.
std::vector<Id> merge_scene(Scene& scene, Scene fragment);

} // namespace raystack
