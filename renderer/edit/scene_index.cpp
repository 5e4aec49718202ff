#include "edit/scene_index.h"

#include "compile/extent.h"

#include <unordered_map>

namespace raystack {
namespace {

/// In the mesh's own space. A sphere, or a mesh that is missing, fills the cube from -1 to 1.
Box bounds_of_mesh(const Mesh& mesh) {
    if (!mesh.asset) return {splat(-1), splat(1)};
    Box box;
    for (const Vec3 position : mesh.asset->data.positions)
        if (is_within_reach(position)) box.add(position);
    return box;
}

} // namespace

SceneIndex::SceneIndex(const Scene& scene) : scene_(&scene), hierarchy_(hierarchy_of(scene.nodes)) {}

bool SceneIndex::follow(const Scene& scene, const ListDelta<Node>& nodes) {
    if (!nodes.in_place()) return false;
    std::vector<bool> stale(scene.nodes.size());
    for (std::size_t i = 0; i < nodes.after.size(); ++i) {
        if (nodes.before[i].item.parent != nodes.after[i].item.parent) return false;
        stale[nodes.after[i].index] = true;
    }
    scene_ = &scene;
    if (placements_.empty() || nodes.empty()) return true;
    add_descendants(stale);
    for (const std::size_t node : hierarchy_.parents_first)
        if (const auto parent = parent_of(node); stale[node])
            placements_[node] = place_node(scene.nodes[node], parent ? &placements_[*parent] : nullptr);
    return true;
}

std::vector<bool> SceneIndex::flags_of(std::span<const Id> ids) const {
    std::vector<bool> flags(scene_->nodes.size());
    for (const Id& id : ids)
        if (const auto node = find(id)) flags[*node] = true;
    return flags;
}

std::vector<bool> SceneIndex::subtrees_of(std::span<const Id> ids) const {
    std::vector<bool> flags = flags_of(ids);
    add_descendants(flags);
    return flags;
}

void SceneIndex::add_descendants(std::vector<bool>& flags) const {
    for (const std::size_t node : hierarchy_.parents_first)
        if (const auto parent = parent_of(node); parent && flags[*parent]) flags[node] = true;
}

std::vector<std::size_t> SceneIndex::topmost_of(std::span<const Id> ids) const {
    const std::vector<bool> inside = subtrees_of(ids);
    std::vector<std::size_t> topmost;
    for (std::size_t node = 0; node < inside.size(); ++node)
        if (const auto parent = parent_of(node); inside[node] && !(parent && inside[*parent]))
            topmost.push_back(node);
    return topmost;
}

const Placement& SceneIndex::placement(std::size_t node) const {
    if (placements_.empty()) placements_ = place_nodes(*scene_, hierarchy_);
    return placements_[node];
}

glm::dmat4 SceneIndex::parent_to_world(std::size_t node) const {
    const auto parent = parent_of(node);
    return parent ? placement(*parent).to_world : glm::dmat4(1);
}

Box SceneIndex::bounds_of(const std::vector<bool>& nodes) const {
    std::unordered_map<std::string_view, const Mesh*> meshes;
    for (const Mesh& mesh : scene_->meshes) meshes.emplace(mesh.id, &mesh);
    std::unordered_map<const Mesh*, Box> measured;

    Box bounds;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        if (!nodes[node] || !placement(node).visible) continue;
        Box own{};
        if (const auto mesh = meshes.find(scene_->nodes[node].mesh); mesh != meshes.end()) {
            if (!measured.contains(mesh->second)) measured[mesh->second] = bounds_of_mesh(*mesh->second);
            own = measured[mesh->second];
        }
        if (own.empty()) own.add(Vec3{});
        for (int corner = 0; corner < 8; ++corner)
            if (const Vec3 point = transform_point(placement(node).to_world, own.corner(corner));
                is_within_reach(point))
                bounds.add(point);
    }
    return bounds;
}

} // namespace raystack
