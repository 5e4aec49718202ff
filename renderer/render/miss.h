#pragma once

#include "compile/resident_scene.h"
#include "find/near_miss.h"

namespace raystack {

/// The ray's nearest miss of a node's surface, from all its triangles and with no BVH. `on_host` is the scene
/// as the CPU device loads it.
NearMiss nearest_miss(const Scene& scene, const ResidentScene& on_host, const MissedRay& ray,
                      std::size_t node);

} // namespace raystack
