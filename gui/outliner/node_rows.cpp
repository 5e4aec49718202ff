#include "outliner/node_rows.h"

namespace raystack::gui {

void NodeRows::set_tree(const std::vector<Node>& nodes, const SceneIndex& index) {
    for (std::vector<int>* links : {&parents_, &first_children_, &next_siblings_})
        links->assign(nodes.size(), none);
    first_root_ = none;
    for (int node = static_cast<int>(nodes.size()) - 1; node >= 0; --node) {
        if (const auto parent = index.parent_of(node)) parents_[node] = static_cast<int>(*parent);
        int& first = parents_[node] == none ? first_root_ : first_children_[parents_[node]];
        next_siblings_[node] = std::exchange(first, node);
    }
}

void NodeRows::set_unfolded(const Id& id, bool unfolded) {
    if (unfolded)
        unfolded_.insert(id);
    else
        unfolded_.erase(id);
}

void NodeRows::lay_out(const std::vector<Node>& nodes) {
    std::vector<bool> matches(nodes.size(), true);
    std::vector<bool> above_match(nodes.size());
    for (std::size_t node = 0; searching() && node < nodes.size(); ++node) {
        matches[node] =
            QString::fromStdString(display_name(nodes[node])).contains(words_, Qt::CaseInsensitive);
        for (int up = parents_[node]; matches[node] && up != none && !above_match[up]; up = parents_[up])
            above_match[up] = true;
    }

    rows_.clear();
    row_of_.assign(nodes.size(), none);
    for (int node = first_root_, depth = 0; node != none;) {
        const bool has_children = searching() ? above_match[node] : first_children_[node] != none;
        const bool unfolded = has_children && (searching() || unfolded_.contains(nodes[node].id));
        if (matches[node] || has_children) {
            row_of_[node] = static_cast<int>(rows_.size());
            rows_.push_back({node, depth, has_children, unfolded, matches[node]});
        }
        if (unfolded) {
            node = first_children_[node];
            ++depth;
            continue;
        }
        for (; node != none && next_siblings_[node] == none; --depth) node = parents_[node];
        if (node != none) node = next_siblings_[node];
    }
}

} // namespace raystack::gui
