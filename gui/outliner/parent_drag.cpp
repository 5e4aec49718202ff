#include "outliner/parent_drag.h"

#include "edit/items.h"
#include "edit/nodes.h"
#include "outliner/node_delegate.h"
#include "style/text.h"
#include "style/theme.h"

#include <QPainter>
#include <QScrollBar>
#include <QTableView>

namespace raystack::gui {

ParentDrag::ParentDrag(QTableView& view, OutlinerModel& model, const std::function<void()>& cancel)
    : view_(view), model_(model), keys_(cancel) {
    QObject::connect(&scroller_, &QTimer::timeout, [this] {
        const int beyond = position_.y() - std::clamp(position_.y(), 0, view_.viewport()->height());
        if (beyond == 0) return;
        view_.verticalScrollBar()->setValue(view_.verticalScrollBar()->value() + beyond);
        view_.viewport()->update();
    });
    scroller_.start(30);
}

void ParentDrag::move_to(QPoint position) {
    position_ = position;
    view_.viewport()->update();
}

QRect ParentDrag::strip() const {
    const QRect all = view_.viewport()->rect();
    return all.adjusted(0, all.height() - RowParts::height, 0, 0);
}

bool ParentDrag::inside() const {
    return view_.viewport()->rect().contains(position_);
}

int ParentDrag::target_row() const {
    return strip().contains(position_) ? -1 : view_.rowAt(position_.y());
}

void ParentDrag::drop() {
    Document& document = model_.document();
    const std::vector<Id> ids = document.selection().ids();
    if (!inside() || ids.empty()) return;
    const int row = target_row();
    const Id parent = row < 0 ? Id() : model_.node_at(row).id;
    if (ids == std::vector{parent}) return; // a click that slipped
    const Node* only = ids.size() == 1 ? find_item(document.scene()->nodes, ids[0]) : nullptr;
    const QString moved = only != nullptr ? shown_text(display_name(*only)) : counted(ids.size(), "node");
    if (document.edit("Parent of " + moved, [&](Scene& scene) { reparent_nodes(scene, ids, parent); }))
        model_.reveal(ids.back());
}

void ParentDrag::draw(QPainter& painter) const {
    painter.fillRect(strip(), colors::gap);
    painter.setPen(colors::dim);
    painter.drawText(strip(), Qt::AlignCenter, "Drop here for no parent");
    if (!inside()) return;
    const int row = target_row();
    const Selection& selection = model_.document().selection();
    const bool cycle =
        model_.is_or_is_under(row, [&](const Node& node) { return selection.contains(node.id); });
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(cycle ? colors::bad : colors::active, 1.5));
    const QRectF target = row < 0 ? strip() : view_.visualRect(model_.index(row));
    painter.drawRoundedRect(target.adjusted(1, 1, -1, -1), 3, 3);
}

} // namespace raystack::gui
