#include "outliner/node_delegate.h"

#include "style/theme.h"

#include <QPainter>

#include <algorithm>

namespace raystack::gui {

RowParts::RowParts(const QRect& row, int depth) {
    constexpr int indent = 14;
    constexpr int kept_free = 170; // so that a name can be read at any depth
    const int left = row.left() + 2 + std::min(depth, std::max(row.width() - kept_free, 0) / indent) * indent;
    arrow = {left, row.top(), 16, row.height()};
    icon = {arrow.right() + 1, row.top(), 18, row.height()};
    eye = {row.right() - 25, row.top(), 24, row.height()};
    name = QRect(QPoint(icon.right() + 5, row.top()), QPoint(eye.left() - 1, row.bottom()));
}

void NodeDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    const NodeRows::Row& row = model_.row_at(index.row());
    const Node& node = model_.node_at(index.row());
    const Selection& selection = model_.document().selection();
    const bool active = node.id == selection.active();
    const QColor plain = index.row() % 2 == 0 ? colors::base : colors::stripe;
    RowParts parts(option.rect, row.depth);

    painter->save();
    painter->fillRect(option.rect, selection.contains(node.id) ? colors::selection : plain);
    if (row.has_children) draw_icon(*painter, row.unfolded ? "down" : "next", parts.arrow, 12);
    if (!model_.marks().missing_file_of(node).empty()) {
        parts.name.adjust(0, 0, -parts.icon.width(), 0);
        draw_icon(*painter, "warning", parts.icon.translated(parts.name.right() + 1 - parts.icon.left(), 0),
                  14);
    }
    if (!node.visible) draw_icon(*painter, "eye-closed", parts.eye, 16);
    if (model_.is_hidden(index.row()) || !row.matches) painter->setOpacity(0.45);
    if (node.visible) draw_icon(*painter, "eye", parts.eye, 16);
    draw_icon(*painter, model_.marks().icon_of(node), parts.icon, 16);
    painter->setPen(active ? colors::active : colors::text);
    painter->drawText(
        parts.name, Qt::AlignVCenter,
        option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, parts.name.width()));
    painter->restore();
}

QSize NodeDelegate::sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const {
    return {1, RowParts::height};
}

void NodeDelegate::draw_icon(QPainter& painter, const QString& name, const QRect& area, int size) const {
    if (!icons_.contains(name)) icons_.insert(name, themed_icon(name));
    icons_[name].paint(&painter, {area.left() + (area.width() - size) / 2,
                                  area.top() + (area.height() - size) / 2, size, size});
}

} // namespace raystack::gui
