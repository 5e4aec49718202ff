#pragma once

#include "fields/key_capture.h"
#include "outliner/outliner_model.h"

#include <QRect>
#include <QTimer>

class QPainter;
class QTableView;

namespace raystack::gui {

/// The selection on its way to a new parent. Dropped on empty space, or on the strip that is shown along the
/// bottom in case there is none, it has no parent. Held above or below the view, it scrolls.
class ParentDrag {
public:
    /// `cancel` is called on Esc.
    ParentDrag(QTableView& view, OutlinerModel& model, const std::function<void()>& cancel);

    /// In the viewport's coordinates.
    void move_to(QPoint position);
    void drop();
    void draw(QPainter& painter) const;

private:
    QRect strip() const;
    bool inside() const;
    /// -1 for no parent.
    int target_row() const;

    QTableView& view_;
    OutlinerModel& model_;
    QPoint position_;
    QTimer scroller_;
    KeyCapture keys_;
};

} // namespace raystack::gui
