#pragma once

#include "outliner/node_delegate.h"
#include "outliner/parent_drag.h"

#include <QTableView>

namespace raystack::gui {

class TextBox;

/// Shows the model's rows, and turns the mouse and keys into selections and edits. It is a table because that
/// is the one item view whose work does not grow with the rows out of sight.
class OutlinerView : public QTableView {
    Q_OBJECT
public:
    explicit OutlinerView(OutlinerModel& model);

    /// In the viewport's coordinates.
    RowParts parts_of(int row) const;
    /// Unfolds its ancestors and scrolls to it. Returns its row, or -1.
    int reveal_active();
    void rename(int row);

    /// Spares the walk over every row that a table makes of a change to them all.
    void dataChanged(const QModelIndex& first, const QModelIndex& last, const QList<int>& roles) override;

Q_SIGNALS:
    void menu_wanted(QPoint global_position);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    struct Press {
        QPoint position;
        Id node;
    };

    void keep_place_across_resets();
    void select(int row, Qt::KeyboardModifiers modifiers);
    void toggle_visible(int row);
    void end_drag();

    OutlinerModel& model_;
    Selection& selection_;
    Id revealed_; ///< the active node, when it was last scrolled to
    Id top_node_; ///< in the first row in sight, before a reset
    int scroll_ = 0;
    TextBox* name_box_;
    Id renamed_;
    std::optional<Press> press_; ///< that may become a drag
    std::optional<ParentDrag> drag_;
};

} // namespace raystack::gui
