#include "panels/lane_delegate.h"

#include "panels/ray_text.h"
#include "style/theme.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>

namespace raystack::gui {

void LaneDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    const TreeRow& row = table_.row_at(index.row());
    const TracedRay& ray = table_.ray_at(index.row());
    const QRectF cell = option.rect;
    const auto x_of = [&](int lane) { return cell.left() + lane_offset(lane); };
    const QPointF dot(x_of(row.lane), cell.center().y());

    QPainterPath lines;
    const auto add_upright = [&](int lane, double top, double bottom) {
        lines.moveTo(x_of(lane), top);
        lines.lineTo(x_of(lane), bottom);
    };
    const int passing = row.joint == Joint::LastBranch ? row.lane - 1 : row.lane;
    for (int lane = 0; lane < passing; ++lane) add_upright(lane, cell.top(), cell.bottom());
    if (row.has_children) add_upright(row.lane, dot.y(), cell.bottom());
    if (row.joint == Joint::Straight) add_upright(row.lane, cell.top(), dot.y());
    if (row.joint == Joint::Branch || row.joint == Joint::LastBranch) {
        lines.moveTo(x_of(row.lane - 1), cell.top());
        lines.quadTo({x_of(row.lane - 1), dot.y()}, dot);
    }

    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(cell, colors::selection);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->strokePath(lines, QPen(colors::faint, 1.5, Qt::SolidLine, Qt::FlatCap));
    painter->setPen(QPen(color_of(ray), 1.5));
    painter->setBrush(ray.kind == RayKind::Shadow ? colors::base : color_of(ray));
    painter->drawEllipse(dot, 3.2, 3.2);
    painter->drawText(cell.adjusted(title_offset(index.row()), 0, 0, 0), Qt::AlignVCenter,
                      index.data().toString());
    painter->restore();
}

QSize LaneDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    return QStyledItemDelegate::sizeHint(option, index) + QSize(title_offset(index.row()), 0);
}

double LaneDelegate::lane_offset(int lane) const {
    return 14 + lane * std::clamp(64.0 / table_.lanes(), 4.0, 13.0);
}

int LaneDelegate::title_offset(int row) const {
    return qRound(lane_offset(table_.row_at(row).lane)) + 10;
}

} // namespace raystack::gui
