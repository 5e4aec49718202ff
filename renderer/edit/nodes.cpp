#include "edit/nodes.h"

#include "edit/items.h"
#include "edit/scene_index.h"

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include <cmath>

namespace raystack {
namespace {

/// What a few roundings of a float can add up to, relatively.
constexpr float rounding = 2e-6F;

/// `size` is what the rounding of each component is relative to.
Vec3 without_rounding(Vec3 value, Vec3 present, Vec3 size) {
    const auto choose = [&](int axis) {
        return std::abs(value[axis] - present[axis]) <= rounding * size[axis] ? present[axis] : value[axis];
    };
    return {choose(0), choose(1), choose(2)};
}

Vec3 in_thousandths(Vec3 v) {
    return {std::round(v.x * 1000) / 1000 + 0, std::round(v.y * 1000) / 1000 + 0,
            std::round(v.z * 1000) / 1000 + 0};
}

bool same_axes(const glm::dmat4& a, const glm::dmat4& b) {
    for (int axis = 0; axis < 3; ++axis)
        if (glm::length(a[axis] - b[axis]) > 1e-9 * glm::length(b[axis])) return false;
    return true;
}

} // namespace

void remove_nodes(Scene& scene, std::span<const Id> ids) {
    const std::vector<bool> doomed = SceneIndex(scene).subtrees_of(ids);
    std::unordered_set<Id> orphans;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < doomed.size(); ++i) {
        Node& node = scene.nodes[i];
        if (doomed[i]) {
            orphans.insert(node.mesh);
            if (scene.settings.camera == node.id) scene.settings.camera.clear();
        } else if (kept++ != i) {
            scene.nodes[kept - 1] = std::move(node);
        }
    }
    scene.nodes.resize(kept);
    for (auto node = scene.nodes.begin(); node != scene.nodes.end() && !orphans.empty(); ++node)
        orphans.erase(node->mesh);
    std::erase_if(scene.meshes, [&](const Mesh& mesh) { return orphans.contains(mesh.id); });
}

std::vector<Id> duplicate_nodes(Scene& scene, std::span<const Id> ids) {
    const std::vector<bool> chosen = SceneIndex(scene).subtrees_of(ids);
    Namer namer(scene.nodes);
    std::unordered_map<Id, Id> copy_ids;
    std::vector<Node> copies;
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (!chosen[i]) continue;
        namer.christen(copies.emplace_back(scene.nodes[i]));
        copy_ids[scene.nodes[i].id] = copies.back().id;
    }

    std::vector<Id> topmost;
    for (Node& copy : copies) {
        if (const auto parent = copy_ids.find(copy.parent); parent != copy_ids.end())
            copy.parent = parent->second;
        else
            topmost.push_back(copy.id);
        scene.nodes.push_back(std::move(copy));
    }
    return topmost;
}

void reparent_nodes(Scene& scene, std::span<const Id> ids, const Id& parent) {
    const SceneIndex index(scene);
    glm::dmat4 parent_to_world(1);
    if (!parent.empty()) {
        const std::string& name = display_name(item_with(scene.nodes, parent));
        if (index.subtrees_of(ids)[*index.find(parent)])
            throw InputError(fmt::format(R"("{}" cannot be the parent of itself or of its ancestors)", name));
        parent_to_world = index.placement(*index.find(parent)).to_world;
    }
    for (const std::size_t place : index.topmost_of(ids)) {
        Node& node = scene.nodes[place];
        if (node.parent == parent) continue;
        node.transform = transform_for(index.placement(place).to_world, parent_to_world, node.transform);
        node.parent = parent;
    }
}

void set_visible(Scene& scene, std::span<const Id> ids, bool visible) {
    const std::unordered_set<std::string_view> chosen(ids.begin(), ids.end());
    for (Node& node : scene.nodes)
        if (chosen.contains(node.id)) node.visible = visible;
}

Transform transform_for(const glm::dmat4& to_world, const glm::dmat4& parent_to_world,
                        const Transform& present) {
    if (glm::determinant(parent_to_world) == 0)
        throw InputError("the parent's scale is zero, so nothing can be placed under it");
    const glm::dmat4 local = glm::inverse(parent_to_world) * to_world;
    const glm::vec3 origin(local[3]);

    Transform transform = present;
    if (!same_axes(local, to_matrix(present))) {
        transform = to_transform(local);
        const Vec3 angles =
            without_rounding(transform.rotation, in_thousandths(transform.rotation), splat(20));
        transform.rotation = without_rounding(angles, present.rotation, splat(20));
        transform.scale = without_rounding(transform.scale, present.scale, absolute(present.scale));
        transform.shear = without_rounding(transform.shear, present.shear, splat(1));
    }
    // This is worked out in doubles, so only what should be zero shows their rounding.
    const auto noise = static_cast<float>(1e-7 * glm::length(to_world[3]));
    transform.translation = without_rounding({origin.x, origin.y, origin.z}, {}, splat(noise));
    return transform;
}

} // namespace raystack
