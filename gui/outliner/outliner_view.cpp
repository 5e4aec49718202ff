#include "outliner/outliner_view.h"

#include "edit/items.h"
#include "fields/text_box.h"
#include "style/text.h"
#include "style/theme.h"

#include <QApplication>
#include <QHeaderView>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>

namespace raystack::gui {
namespace {

bool is_navigation(const QKeyEvent& event) {
    return event.key() >= Qt::Key_Home && event.key() <= Qt::Key_PageDown;
}

} // namespace

OutlinerView::OutlinerView(OutlinerModel& model)
    : model_(model), selection_(model.document().selection()), name_box_(new TextBox("outliner.name")) {
    setObjectName("outliner.tree");
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(RowParts::height);
    verticalHeader()->setDefaultSectionSize(RowParts::height);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionMode(NoSelection);
    setAutoScroll(false);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new NodeDelegate(model, this));
    setModel(&model);
    keep_place_across_resets();

    name_box_->setParent(viewport());
    name_box_->hide();
    connect(name_box_, &TextBox::left, this, [this] {
        if (name_box_->hasFocus()) setFocus();
        name_box_->hide();
    });
    connect(name_box_, &TextBox::entered, this, [this](const QString& name) {
        model_.document().edit("Rename to " + name.trimmed(), [&](Scene& scene) {
            item_with(scene.nodes, renamed_).name = name.trimmed().toStdString();
        });
    });
    connect(&selection_, &Selection::changed, this, [this] {
        if (selection_.active() != revealed_) reveal_active();
        viewport()->update();
    });
    connect(&model.document(), &Document::replaced, this, &QTableView::scrollToTop);
}

void OutlinerView::keep_place_across_resets() {
    connect(&model_, &OutlinerModel::modelAboutToBeReset, this, [this] {
        name_box_->abandon();
        scroll_ = verticalScrollBar()->value();
        const int top = scroll_ / RowParts::height;
        top_node_ = scroll_ > 0 && top < model_.rowCount() ? model_.node_at(top).id : Id();
    });
    connect(&model_, &OutlinerModel::modelReset, this, [this] {
        const int top = model_.row_of(top_node_);
        doItemsLayout();
        verticalScrollBar()->setValue(top < 0 ? scroll_
                                              : top * RowParts::height + scroll_ % RowParts::height);
    });
}

RowParts OutlinerView::parts_of(int row) const {
    return {visualRect(model_.index(row)), model_.row_at(row).depth};
}

int OutlinerView::reveal_active() {
    revealed_ = selection_.active();
    const int row = model_.reveal(revealed_);
    if (row >= 0) scrollTo(model_.index(row));
    return row;
}

void OutlinerView::rename(int row) {
    renamed_ = model_.node_at(row).id;
    name_box_->setGeometry(parts_of(row).name.adjusted(-4, 0, 0, 0));
    name_box_->show_text(QString::fromStdString(display_name(model_.node_at(row))));
    name_box_->show();
    name_box_->start_typing();
}

void OutlinerView::dataChanged(const QModelIndex& /*first*/, const QModelIndex& /*last*/,
                               const QList<int>& /*roles*/) {
    viewport()->update();
}

void OutlinerView::select(int row, Qt::KeyboardModifiers modifiers) {
    const Id id = model_.node_at(row).id;
    if (modifiers.testFlag(Qt::ShiftModifier)) {
        const int active = model_.row_of(selection_.active());
        std::vector<Id> ids = selection_.ids();
        for (int from = active < 0 ? row : active; from != row; from += from < row ? 1 : -1)
            if (model_.row_at(from).matches) ids.push_back(model_.node_at(from).id);
        ids.push_back(id);
        selection_.set(ids);
    } else if (modifiers.testFlag(Qt::ControlModifier)) {
        if (id == selection_.active() && selection_.ids().size() > 1)
            revealed_ = selection_.ids().end()[-2]; // the list stays under the pointer
        selection_.toggle(id);
    } else {
        selection_.set({id});
    }
}

void OutlinerView::toggle_visible(int row) {
    const Node node = model_.node_at(row);
    model_.document().edit((node.visible ? "Hide " : "Show ") + shown_text(display_name(node)),
                           [&](Scene& scene) { item_with(scene.nodes, node.id).visible = !node.visible; });
}

void OutlinerView::end_drag() {
    press_.reset();
    drag_.reset();
    viewport()->update();
}

bool OutlinerView::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !is_navigation(*static_cast<QKeyEvent*>(event)))
        return QTableView::event(event);
    event->accept();
    return true;
}

void OutlinerView::mousePressEvent(QMouseEvent* event) {
    end_drag();
    if (event->button() != Qt::LeftButton) return;
    const int row = rowAt(event->pos().y());
    const bool plain = event->modifiers() == Qt::NoModifier;
    if (row < 0) {
        if (plain) selection_.set({});
    } else if (model_.row_at(row).has_children && parts_of(row).arrow.contains(event->pos())) {
        model_.set_unfolded(row, !model_.row_at(row).unfolded);
    } else if (parts_of(row).eye.contains(event->pos())) {
        toggle_visible(row);
    } else {
        const Id id = model_.node_at(row).id;
        if (plain) press_ = {event->pos(), id};
        if (!plain || !selection_.contains(id)) select(row, event->modifiers()); // or all may be dragged
    }
}

void OutlinerView::mouseMoveEvent(QMouseEvent* event) {
    if (!press_) return;
    if (!drag_ && (event->pos() - press_->position).manhattanLength() >= QApplication::startDragDistance())
        drag_.emplace(*this, model_, [this] { end_drag(); });
    if (drag_) drag_->move_to(event->pos());
}

void OutlinerView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (drag_)
        drag_->drop();
    else if (press_ && model_.row_of(press_->node) >= 0)
        selection_.set({press_->node});
    end_drag();
}

void OutlinerView::mouseDoubleClickEvent(QMouseEvent* event) {
    const int row = rowAt(event->pos().y());
    const bool plain = event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier;
    if (!plain || row < 0 || !parts_of(row).name.contains(event->pos())) {
        mousePressEvent(event);
        return;
    }
    end_drag();
    rename(row);
}

void OutlinerView::contextMenuEvent(QContextMenuEvent* event) {
    if (QGuiApplication::mouseButtons().testFlag(Qt::LeftButton)) return; // the click cancelled a drag
    const int row = event->reason() == QContextMenuEvent::Mouse ? rowAt(event->pos().y()) : -1;
    if (row >= 0 && !selection_.contains(model_.node_at(row).id))
        select(row, {});
    else if (row >= 0 && model_.node_at(row).id != selection_.active())
        selection_.toggle(Id(model_.node_at(row).id));
    emit menu_wanted(event->globalPos());
}

void OutlinerView::keyPressEvent(QKeyEvent* event) {
    const int last = model_.rowCount() - 1;
    event->setAccepted(is_navigation(*event));
    if (!is_navigation(*event) || last < 0) return;
    const int row = model_.row_of(selection_.active());
    const int page = viewport()->height() / RowParts::height;
    const auto go = [&](int to) { select(std::clamp(to, 0, last), event->modifiers() & Qt::ShiftModifier); };
    switch (event->key()) {
    case Qt::Key_Up: go(row - 1); break;
    case Qt::Key_Down: go(row + 1); break;
    case Qt::Key_PageUp: go(row - page); break;
    case Qt::Key_PageDown: go(row + page); break;
    case Qt::Key_Home: go(0); break;
    case Qt::Key_End: go(last); break;
    default:
        if (row < 0) break;
        if (event->key() == Qt::Key_Right || model_.row_at(row).unfolded)
            model_.set_unfolded(row, event->key() == Qt::Key_Right);
        else if (model_.parent_row(row) >= 0)
            select(model_.parent_row(row), {});
    }
}

void OutlinerView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    QPainter painter(viewport());
    if (drag_) drag_->draw(painter);
    if (model_.rowCount() > 0) return;
    const SharedScene& scene = model_.document().scene();
    painter.setPen(colors::dim);
    painter.drawText(viewport()->rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     scene && !scene->nodes.empty()
                         ? "No name contains that. Esc clears the search."
                         : "The scene is empty. Use the Add menu, or import a model.");
}

void OutlinerView::scrollContentsBy(int dx, int dy) {
    QTableView::scrollContentsBy(dx, dy);
    if (drag_) viewport()->update();
}

} // namespace raystack::gui
