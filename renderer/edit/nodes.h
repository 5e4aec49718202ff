// Edits of the tree of nodes. Each leaves a valid scene valid, or throws InputError. Unknown ids are ignored.
#pragma once

#include "scene/transform.h"

#include <span>

namespace raystack {

/// Removes the nodes with their descendants, and the meshes that only they used. Materials stay.
void remove_nodes(Scene& scene, std::span<const Id> ids);

/// Copies the nodes with their descendants, as instances of the same meshes and materials. Returns the copies
/// of the topmost.
std::vector<Id> duplicate_nodes(Scene& scene, std::span<const Id> ids);

/// Hangs the topmost of the nodes from `parent`, or from nothing if that is empty, and leaves them where they
/// are in the world.
void reparent_nodes(Scene& scene, std::span<const Id> ids, const Id& parent);

void set_visible(Scene& scene, std::span<const Id> ids, bool visible);

/// The transform that puts a node at `to_world`. Of its `present` one, each number that need not change is
/// kept, so that a move leaves no rounding in the rotation or scale.
Transform transform_for(const glm::dmat4& to_world, const glm::dmat4& parent_to_world,
                        const Transform& present);

} // namespace raystack
