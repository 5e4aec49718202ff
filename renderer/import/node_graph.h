#pragma once

#include <map>
#include <string>
#include <vector>

namespace raystack {

/// The children of each node, by the names that a file gives them. A node may have several parents.
using NodeGraph = std::map<std::string, std::vector<std::string>>;

/// Throws InputError unless the graph unfolds from `root` into a tree within the limits. It takes time in
/// proportion to the graph, not to the tree.
void require_bounded_tree(const NodeGraph& graph, const std::string& root);

} // namespace raystack
