#pragma once

#include "panels/ray_table.h"

#include <QStyledItemDelegate>

namespace raystack::gui {

/// Draws the ray table's first column: the lines that join each ray to its parent, and then its title.
class LaneDelegate : public QStyledItemDelegate {
public:
    LaneDelegate(const RayTable& table, QObject* parent) : QStyledItemDelegate(parent), table_(table) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    /// From the cell's left edge. Lanes close up as they multiply.
    double lane_offset(int lane) const;
    int title_offset(int row) const;

    const RayTable& table_;
};

} // namespace raystack::gui
