#include "compile/instances.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace raystack {
namespace {

constexpr std::size_t most_baked_of_a_mesh = 32;
/// Each edit bakes them anew.
constexpr std::size_t most_baked = 4096;

Matrix34 pack(const glm::dmat3& linear, const glm::dvec3& column) {
    Matrix34 matrix{};
    for (int row = 0; row < 3; ++row) {
        const Vec3 entries = narrow({linear[0][row], linear[1][row], linear[2][row]});
        matrix.rows[row] = {entries.x, entries.y, entries.z, static_cast<float>(column[row])};
    }
    return matrix;
}

float stretch_of(const Matrix34& matrix) {
    return max_component(matrix.magnitude_times(splat(1)));
}

/// How many triangles baking it would add; 0 if it should stay an instance. World space is too coarse for
/// something small and far away, and would give a wide, thin floor a clearance that follows its width.
std::size_t bakeable_triangles(const Instance& instance) {
    if (instance.mesh == nullptr) return 0;
    const std::size_t triangles = instance.object.mesh->asset->data.triangles.size();
    const bool is_even = stretch_of(instance.view.to_world) * stretch_of(instance.view.to_object) <= 128;
    const bool is_near =
        max_component(absolute(instance.box.centre())) <= 1024 * max_component(instance.box.size());
    return triangles <= most_baked_of_a_mesh && is_even && is_near ? triangles : 0;
}

/// Its clearance is `geometry_at`'s for a mesh with no transform, at the worst corner.
kernel::Facet facet_of(const TrianglePoints& corners, bool mirrored) {
    const auto [a, b, c] = corners;
    const glm::dvec3 across = glm::cross(widen(b) - widen(a), widen(c) - widen(a));
    const Vec3 normal = narrow(glm::normalize(mirrored ? -across : across));
    const Vec3 farthest = maximum(absolute(a), maximum(absolute(b), absolute(c)));
    const Vec3 extent = splat(max_component(absolute(b - a) + absolute(c - a)));
    return {a, b - a, c - a, normal, dot(absolute(normal), farthest * 0x1.6p-21F + extent * 0x1p-21F)};
}

/// Whether its normals say nothing that its corners do not.
bool is_flat_shaded(const MeshData& mesh) {
    if (mesh.normals.empty() || !mesh.tangents.empty()) return false;
    return std::ranges::all_of(mesh.triangles, [&](const auto& at) {
        const Vec3 first = mesh.positions[at[0]];
        const Vec3 normal =
            normalize_or(cross(mesh.positions[at[1]] - first, mesh.positions[at[2]] - first), {});
        return std::ranges::all_of(at, [&](U32 corner) { return mesh.normals[corner] == normal; });
    });
}

/// Adds a facet for each of its triangles, and those that can be hit to `baked`.
void bake(Instance& instance, int object, std::vector<TreeTriangle>& baked,
          std::vector<kernel::Facet>& facets) {
    const MeshData& mesh = instance.object.mesh->asset->data;
    const bool mirrored = glm::determinant(glm::dmat3(instance.object.to_world)) < 0;
    for (U32 primitive = 0; primitive < mesh.triangles.size(); ++primitive) {
        const TrianglePoints local = triangle_of(mesh, primitive);
        TrianglePoints corners = local;
        for (Vec3& corner : corners) corner = transform_point(instance.object.to_world, corner);
        const bool has_area = can_be_hit(local) && can_be_hit(corners);
        if (has_area) baked.push_back({corners, primitive, object});
        facets.push_back(has_area ? facet_of(corners, mirrored) : kernel::Facet{});
    }
    if (is_flat_shaded(mesh)) instance.view.mesh.normals = nullptr;
}

} // namespace

std::optional<Instance> instance_of(const Object& object, const ResidentMesh* mesh) {
    const glm::dmat3 linear(object.to_world);
    const glm::dvec3 translation(object.to_world[3]);
    Instance instance{object,
                      mesh,
                      {.to_object = pack(glm::inverse(linear), translation),
                       .is_sphere = mesh == nullptr,
                       .light = -1,
                       .to_world = pack(linear, translation)}};
    Vec3 reach = splat(1);
    if (mesh == nullptr) {
        instance.box = sphere_bounds(object.to_world);
    } else {
        instance.view.bvh = mesh->tree.view;
        instance.view.mesh = mesh->view;
        for (int corner = 0; corner < 8; ++corner)
            instance.box.add(transform_point(object.to_world, mesh->tree.bounds.corner(corner)));
        reach = maximum(absolute(mesh->tree.bounds.low), absolute(mesh->tree.bounds.high));
    }

    // Rays meet the object through a rounded inverse, so the box must allow for that rounding.
    const Vec3 magnitude = instance.view.to_world.magnitude_times(reach);
    const Vec3 farthest = magnitude + absolute(narrow(translation));
    const Vec3 margin = magnitude * 0x1p-20F + farthest * 0x1p-22F;
    instance.box = {instance.box.low - margin, instance.box.high + margin};

    if (!is_within_reach(farthest) || !is_within_reach(instance.view.to_object.magnitude_times(splat(1))))
        return {};
    return instance;
}

Box place_trees(Arena& arena, std::span<Instance> instances, kernel::WorldView& world) {
    std::size_t bakeable = 0;
    for (const Instance& instance : instances) bakeable += bakeable_triangles(instance);

    Box bounds;
    std::vector<TreeTriangle> baked;
    std::vector<kernel::Facet> facets;
    std::vector<std::pair<int, std::size_t>> first_facets;
    std::vector<BvhItem> others;
    for (int object = 0; object < std::ssize(instances); ++object) {
        Instance& instance = instances[object];
        bounds.add(instance.box);
        if (bakeable > most_baked || bakeable_triangles(instance) == 0) {
            others.push_back({instance.box, static_cast<U32>(object)});
            continue;
        }
        first_facets.emplace_back(object, facets.size());
        bake(instance, object, baked, facets);
    }
    const kernel::Facet* placed_facets = arena.add(std::move(facets));
    for (const auto& [object, first] : first_facets) instances[object].view.facets = placed_facets + first;
    world.baked = place_triangles(arena, baked.size(), [&](U32 id) { return baked[id]; }).view;
    world.top = place_boxes(arena, std::move(others)).view;
    world.top.bounds = cube_around(bounds);
    return bounds;
}

} // namespace raystack
