#include "import/node_graph.h"

#include "scene/limits.h"
#include "support/error.h"

#include <fmt/core.h>

#include <algorithm>

namespace raystack {
namespace {

/// Of what lies below a node.
struct Subtree {
    std::uint64_t nodes = 0;
    std::uint64_t levels = 0;
    bool is_measured = false;
};

Subtree measure_below(const NodeGraph& graph, const std::string& node, std::uint64_t depth,
                      std::map<std::string_view, Subtree>& known) {
    const auto [entry, is_new] = known.try_emplace(node);
    Subtree& below = entry->second;
    if (!is_new && !below.is_measured)
        throw InputError(fmt::format(R"(node "{}" is its own ancestor)", node));
    limits::require(depth + below.levels, limits::node_depth, "levels of nodes");
    if (const auto children = graph.find(node); is_new && children != graph.end()) {
        for (const std::string& child : children->second) {
            const Subtree branch = measure_below(graph, child, depth + 1, known);
            below.nodes += branch.nodes + 1;
            below.levels = std::max(below.levels, branch.levels + 1);
            limits::require(below.nodes, limits::model_nodes, "nodes, with instances expanded,");
        }
    }
    below.is_measured = true;
    return below;
}

} // namespace

void require_bounded_tree(const NodeGraph& graph, const std::string& root) {
    std::map<std::string_view, Subtree> known;
    measure_below(graph, root, 0, known);
}

} // namespace raystack
