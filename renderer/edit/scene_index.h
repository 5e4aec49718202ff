#pragma once

#include "bvh/box.h"
#include "edit/delta.h"
#include "scene/hierarchy.h"
#include "scene/transform.h"

#include <span>
#include <string_view>

namespace raystack {

/// Answers questions about a scene's nodes, which it knows by their place in `Scene::nodes`. The scene must
/// outlive it, with its nodes' ids and parents unchanged.
class SceneIndex {
public:
    explicit SceneIndex(const Scene& scene);

    /// Moves on to the scene that `nodes` leads to, at the cost of what changed. False, with no effect, if
    /// the tree is no longer the same.
    bool follow(const Scene& scene, const ListDelta<Node>& nodes);

    std::optional<std::size_t> find(std::string_view id) const {
        return hierarchy_.ids.find(scene_->nodes, id);
    }
    std::optional<std::size_t> parent_of(std::size_t node) const { return hierarchy_.parents[node]; }

    /// A flag for each node: whether it is one of these. Unknown ids are ignored.
    std::vector<bool> flags_of(std::span<const Id> ids) const;
    /// The same, with their descendants.
    std::vector<bool> subtrees_of(std::span<const Id> ids) const;
    /// Those of them that have no ancestor among the others, in the scene's order.
    std::vector<std::size_t> topmost_of(std::span<const Id> ids) const;

    /// Worked out on first use.
    const Placement& placement(std::size_t node) const;
    glm::dmat4 parent_to_world(std::size_t node) const;

    /// Round the flagged nodes that are visible, in world space. A node with no geometry counts as a point.
    Box bounds_of(const std::vector<bool>& nodes) const;

private:
    void add_descendants(std::vector<bool>& flags) const;

    const Scene* scene_;
    Hierarchy hierarchy_;
    mutable std::vector<Placement> placements_;
};

} // namespace raystack
