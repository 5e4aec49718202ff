#pragma once

#include "scene/id_table.h"
#include "scene/scene.h"

#include <cstddef>
#include <optional>
#include <vector>

namespace raystack {

/// The tree that the nodes' parent ids describe, as indices into the nodes.
struct Hierarchy {
    IdTable ids;
    std::vector<std::optional<std::size_t>> parents;
    std::vector<std::size_t> parents_first; ///< every node after its parent; incomplete if there is a cycle
    std::optional<std::size_t> cycle;       ///< a node that is its own ancestor
};

/// Takes linear time at any depth. Throws InputError on an unknown parent.
Hierarchy hierarchy_of(const std::vector<Node>& nodes);

} // namespace raystack
