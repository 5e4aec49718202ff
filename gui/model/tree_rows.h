// Lays a ray tree out as a version-control graph is laid out: a ray's last branch carries on in its lane, so
// a path stays in one column however deep it goes, and only side branches are indented.
#pragma once

#include "analysis/ray_tree.h"

namespace raystack::gui {

/// How a row hangs from its parent's.
enum class Joint {
    Root,
    Straight,  ///< in the parent's lane
    Branch,    ///< one lane in, with the parent's lane going on below
    LastBranch ///< one lane in, with the parent's lane ending here
};

struct TreeRow {
    int ray = 0;
    int lane = 0;
    Joint joint = Joint::Root;
    bool has_children = false;
};

/// One row for each ray, depth first.
std::vector<TreeRow> tree_rows(const RayTree& tree);

} // namespace raystack::gui
