#pragma once

#include "edit/scene_index.h"

#include <QString>

#include <unordered_set>

namespace raystack::gui {

/// The tree of nodes, flattened into the rows that are unfolded or that a search leaves. Nothing here
/// recurses, and each operation takes linear time at any depth. Nodes are known by their place in the scene.
class NodeRows {
public:
    static constexpr int none = -1;

    struct Row {
        int node = none;
        int depth = 0;
        bool has_children = false;
        bool unfolded = false;
        bool matches = true; ///< false for what is shown only as the ancestor of a match
    };

    const std::vector<Row>& rows() const { return rows_; }
    int row_of(int node) const { return row_of_[node]; }
    int parent_of(int node) const { return parents_[node]; }
    bool searching() const { return !words_.isEmpty(); }

    /// These leave `rows` out of date until `lay_out`. What is unfolded is remembered by id.
    void set_tree(const std::vector<Node>& nodes, const SceneIndex& index);
    void set_search(const QString& words) { words_ = words; }
    void set_unfolded(const Id& id, bool unfolded);

    void lay_out(const std::vector<Node>& nodes);

private:
    std::vector<int> parents_;
    std::vector<int> first_children_;
    std::vector<int> next_siblings_;
    int first_root_ = none;
    std::unordered_set<Id> unfolded_;
    QString words_;
    std::vector<Row> rows_;
    std::vector<int> row_of_;
};

} // namespace raystack::gui
