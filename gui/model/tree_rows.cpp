#include "model/tree_rows.h"

namespace raystack::gui {

std::vector<TreeRow> tree_rows(const RayTree& tree) {
    std::vector<std::vector<int>> children(tree.rays.size()); // last first
    std::vector<TreeRow> pending;
    for (auto ray = tree.rays.rbegin(); ray != tree.rays.rend(); ++ray) {
        if (ray->parent) {
            children[*ray->parent].push_back(ray->id);
        } else {
            pending.push_back({ray->id});
        }
    }

    std::vector<TreeRow> rows;
    while (!pending.empty()) {
        TreeRow& row = rows.emplace_back(pending.back());
        pending.pop_back();
        row.has_children = !children[row.ray].empty();
        for (const int child : children[row.ray]) {
            const bool last = child == children[row.ray].front();
            if (last && tree.rays[child].kind != RayKind::Shadow) {
                pending.push_back({child, row.lane, Joint::Straight});
            } else {
                pending.push_back({child, row.lane + 1, last ? Joint::LastBranch : Joint::Branch});
            }
        }
    }
    return rows;
}

} // namespace raystack::gui
