// Which geometry a scene shows, and how much of it there is.
#pragma once

#include "bvh/box.h"
#include "scene/limits.h"
#include "scene/transform.h"

namespace raystack {

using TrianglePoints = std::array<Vec3, 3>;

inline TrianglePoints triangle_of(const MeshData& mesh, std::size_t index) {
    const auto& [a, b, c] = mesh.triangles[index];
    return {mesh.positions[a], mesh.positions[b], mesh.positions[c]};
}

constexpr float farthest_coordinate = limits::coordinate;

inline bool is_within_reach(Vec3 point) {
    return is_finite(point) && max_component(absolute(point)) <= farthest_coordinate;
}

/// False for a triangle with no area, or with a coordinate that is not a number or is too far away.
bool can_be_hit(const TrianglePoints& triangle);

/// A visible node that has geometry.
struct Object {
    const Node* node;
    const Mesh* mesh;
    glm::dmat4 to_world;
};

/// In the order of `scene.nodes`. `placements` is `place_nodes(scene)`.
std::vector<Object> visible_objects(const Scene& scene, const std::vector<Placement>& placements);

struct SceneExtent {
    std::uint64_t triangles = 0; ///< each instance's counted
    Box bounds;                  ///< in world space; tight, unless that would take seconds
};

SceneExtent measure(const Scene& scene);

inline glm::dvec3 widen(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline Vec3 narrow(const glm::dvec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

inline Vec3 transform_point(const glm::dmat4& matrix, Vec3 point) {
    return narrow(matrix * glm::dvec4(widen(point), 1));
}

/// The tight box around the transformed unit sphere.
Box sphere_bounds(const glm::dmat4& to_world);

} // namespace raystack
