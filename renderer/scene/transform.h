#pragma once

#include "scene/hierarchy.h"
#include "scene/scene.h"

#include <glm/mat4x4.hpp>

#include <vector>

namespace raystack {

/// Uses no libm function, so every host gets the same bits. Quarter turns are exact.
glm::dmat4 to_matrix(const Transform& transform);

/// The inverse of `to_matrix`, for any affine matrix: mirrored, sheared or singular.
Transform to_transform(const glm::dmat4& matrix);

/// Puts a camera or light at `from`, facing `at`. Throws InputError if they coincide. An `up` along the
/// view is replaced by another axis.
Transform look_at(Vec3 from, Vec3 at, Vec3 up);

struct Placement {
    glm::dmat4 to_world;
    bool visible; ///< the node and all its ancestors
};

/// `parent` is null for a root.
Placement place_node(const Node& node, const Placement* parent);

/// Where each of `scene.nodes` stands, in their order. Throws InputError on a cycle or an unknown parent.
std::vector<Placement> place_nodes(const Scene& scene);
std::vector<Placement> place_nodes(const Scene& scene, const Hierarchy& hierarchy);

} // namespace raystack
