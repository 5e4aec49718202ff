#include "scene/hierarchy.h"

#include "support/error.h"

#include <fmt/core.h>

namespace raystack {
namespace {

std::vector<std::optional<std::size_t>> find_parents(const std::vector<Node>& nodes, const IdTable& ids) {

    std::vector<std::optional<std::size_t>> parents(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Node& node = nodes[i];
        if (node.parent.empty()) continue;
        parents[i] = ids.find(nodes, node.parent);
        if (!parents[i])
            throw InputError(fmt::format(R"(node "{}" has the unknown parent "{}")", node.id, node.parent));
    }
    return parents;
}

} // namespace

Hierarchy hierarchy_of(const std::vector<Node>& nodes) {
    Hierarchy hierarchy{IdTable(nodes)};
    hierarchy.parents = find_parents(nodes, hierarchy.ids);

    // Climb from each node until a root or ground that an earlier climb covered, then list the way back.
    std::vector<std::optional<std::size_t>> reached_from(nodes.size());
    std::vector<std::size_t> climb;
    for (std::size_t start = 0; start < nodes.size(); ++start) {
        climb.clear();
        std::optional<std::size_t> node = start;
        for (; node && !reached_from[*node]; node = hierarchy.parents[*node]) {
            reached_from[*node] = start;
            climb.push_back(*node);
        }
        if (node && reached_from[*node] == start) {
            hierarchy.cycle = node;
            break;
        }
        hierarchy.parents_first.insert(hierarchy.parents_first.end(), climb.rbegin(), climb.rend());
    }
    return hierarchy;
}

} // namespace raystack
