#pragma once

#include "model/document.h"
#include "outliner/node_marks.h"
#include "outliner/node_rows.h"

#include <QAbstractListModel>

namespace raystack::gui {

/// The document's nodes as a flat list of the rows in sight, each with its depth. Qt's tree view and
/// selection model visit every item on most changes, so the folding is done here and the selection is the
/// document's.
class OutlinerModel : public QAbstractListModel {
    Q_OBJECT
public:
    explicit OutlinerModel(Document& document, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

    Document& document() const { return document_; }
    const NodeRows::Row& row_at(int row) const { return rows_.rows()[row]; }
    const Node& node_at(int row) const { return scene_->nodes[row_at(row).node]; }
    const NodeMarks& marks() const { return marks_; }

    /// -1 if it has no row.
    int row_of(const Id& id) const;
    int parent_row(int row) const;
    /// Whether the row's node or one of its ancestors passes the test.
    bool is_or_is_under(int row, const std::function<bool(const Node&)>& test) const;
    /// Itself, or by an ancestor.
    bool is_hidden(int row) const { return hidden_[row]; }

    void search(const QString& words);
    void set_unfolded(int row, bool unfolded);
    /// Unfolds its ancestors. Returns its row, or -1 if there is no such node or the search leaves it out.
    int reveal(const Id& id);

private:
    void start_over();
    void follow(const SceneDelta& delta);
    /// Makes the change, and the rows anew.
    void lay_out(const std::function<void()>& change);
    void find_hidden();
    int place_of(const Id& id) const;

    Document& document_;
    SharedScene scene_ = std::make_shared<const Scene>();
    NodeRows rows_;
    NodeMarks marks_;
    std::vector<bool> hidden_; ///< by row
    QString words_;
};

} // namespace raystack::gui
