// Objects as instances of their meshes, and the trees that lead a ray to them.
#pragma once

#include "compile/asset_cache.h"

#include <span>

namespace raystack {

struct Instance {
    Object object;
    const ResidentMesh* mesh; ///< null for a sphere
    kernel::InstanceView view;
    Box box;
};

/// Nothing if the transform is flat, or takes the object out of reach.
std::optional<Instance> instance_of(const Object& object, const ResidentMesh* mesh);

/// Fills in the world's trees, marks the instances that it bakes, and returns the bounds of them all.
Box place_trees(Arena& arena, std::span<Instance> instances, kernel::WorldView& world);

} // namespace raystack
