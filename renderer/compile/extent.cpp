#include "compile/extent.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <unordered_map>

namespace raystack {
namespace {

/// The vertices that some triangle uses.
std::vector<Vec3> used_positions(const MeshData& mesh) {
    std::vector<bool> used(mesh.positions.size());
    for (const auto& corners : mesh.triangles) {
        if (std::ranges::all_of(corners, [&](std::uint32_t i) { return is_within_reach(mesh.positions[i]); }))
            for (const std::uint32_t index : corners) used[index] = true;
    }
    std::vector<Vec3> positions;
    for (std::size_t i = 0; i < used.size(); ++i)
        if (used[i]) positions.push_back(mesh.positions[i]);
    return positions;
}

std::vector<Vec3> box_corners(const std::vector<Vec3>& points) {
    Box box;
    for (const Vec3 point : points) box.add(point);
    std::vector<Vec3> corners;
    for (int corner = 0; corner < 8 && !box.empty(); ++corner) corners.push_back(box.corner(corner));
    return corners;
}

} // namespace

bool can_be_hit(const TrianglePoints& triangle) {
    if (!std::ranges::all_of(triangle, is_within_reach)) return false;
    const Vec3 normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    return max_component(absolute(normal)) > 0x1p-100F;
}

std::vector<Object> visible_objects(const Scene& scene, const std::vector<Placement>& placements) {
    std::unordered_map<std::string_view, const Mesh*> meshes;
    for (const Mesh& mesh : scene.meshes)
        if (mesh.asset || mesh.shape == Shape::Sphere) meshes[mesh.id] = &mesh;

    std::vector<Object> objects;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        const auto mesh = meshes.find(scene.nodes[i].mesh);
        if (placements[i].visible && mesh != meshes.end())
            objects.push_back({&scene.nodes[i], mesh->second, placements[i].to_world});
    }
    return objects;
}

Box sphere_bounds(const glm::dmat4& to_world) {
    glm::dvec3 reach;
    for (int axis = 0; axis < 3; ++axis)
        reach[axis] = glm::length(glm::dvec3(to_world[0][axis], to_world[1][axis], to_world[2][axis]));
    const glm::dvec3 centre(to_world[3]);
    return {narrow(centre - reach), narrow(centre + reach)};
}

SceneExtent measure(const Scene& scene) {
    SceneExtent extent;
    std::unordered_map<const Mesh*, std::vector<Vec3>> vertices;
    const std::vector<Object> objects = visible_objects(scene, place_nodes(scene));
    std::uint64_t placed_vertices = 0;
    for (const Object& object : objects)
        if (object.mesh->shape != Shape::Sphere) placed_vertices += object.mesh->asset->data.positions.size();
    const bool is_tight = placed_vertices <= std::uint64_t{1} << 28;

    for (const Object& object : objects) {
        Box box;
        if (object.mesh->shape == Shape::Sphere) {
            box = sphere_bounds(object.to_world);
        } else {
            const MeshData& mesh = object.mesh->asset->data;
            extent.triangles += mesh.triangles.size();
            if (!vertices.contains(object.mesh))
                vertices[object.mesh] = is_tight ? used_positions(mesh) : box_corners(used_positions(mesh));
            for (const Vec3 vertex : vertices[object.mesh]) box.add(transform_point(object.to_world, vertex));
        }
        if (is_within_reach(box.low) && is_within_reach(box.high)) extent.bounds.add(box);
    }
    return extent;
}

} // namespace raystack
