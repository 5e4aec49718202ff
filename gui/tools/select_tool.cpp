#include "tools/select_tool.h"

#include "style/theme.h"
#include "tools/outline.h"
#include "views/overlays.h"

#include <QMouseEvent>
#include <QPainter>
#include <QWidget>

#include <cmath>

namespace raystack::gui {

bool is_escape(const QEvent& event) {
    return event.type() == QEvent::ShortcutOverride &&
           static_cast<const QKeyEvent&>(event).key() == Qt::Key_Escape;
}

SelectTool::SelectTool(Document& document, const ToolOptions& options, QWidget& view,
                       std::function<Projector()> projector)
    : document_(document), options_(options), view_(view), projector_(std::move(projector)) {
    view.installEventFilter(this);
    connect(&document.selection(), &Selection::changed, this, &SelectTool::forget_outline);
    connect(&document, &Document::replaced, this, [this] { set_seen(std::nullopt); });
    connect(&document, &Document::edited, this, [this] { view_.update(); });
    connect(&options, &ToolOptions::changed, this, [this] { view_.update(); });
}

void SelectTool::set_seen(std::optional<Seen> seen) {
    seen_ = std::move(seen);
    forget_outline();
}

void SelectTool::press(const QMouseEvent& event) {
    if (!document_.scene()) return;
    pointer_ = event.position();
    pressed_at_ = pointer_;
    boxing_ = false;
}

/// A press becomes a drag only once it has gone some way, so what lies under a handle can still be clicked.
void SelectTool::move(const QMouseEvent& event) {
    pointer_ = event.position();
    view_.update();
    if (!pressed_at_ || boxing_ || QLineF(*pressed_at_, pointer_).length() < 4) return;
    const std::optional<Gizmo> shown = gizmo();
    const Gizmo::Handle* handle = shown ? shown->handle_at(*pressed_at_) : nullptr;
    if (handle == nullptr) {
        boxing_ = true;
        return;
    }
    Manipulation manipulation(*options_->gizmo, projector_(), *pivot_of(document_), *pressed_at_);
    manipulation.constrain(handle->constraint);
    manipulation.point_at(pointer_, false);
    manipulation.set_snapping(event.modifiers().testFlag(Qt::ControlModifier));
    start(manipulation, ModalTransform::Ends::OnRelease);
    modal_->preview();
}

void SelectTool::release(const QMouseEvent& event) {
    const std::optional<QPointF> from = std::exchange(pressed_at_, {});
    if (!from || !document_.scene()) return;
    view_.update();
    if (boxing_) {
        select(nodes_within(QRectF(*from, event.position()).normalized()), event.modifiers());
        return;
    }
    const std::optional<Id> node = node_at(*from);
    if (!event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier))
        document_.selection().set(node ? std::vector{*node} : std::vector<Id>());
    else if (node)
        document_.selection().toggle(*node);
}

void SelectTool::start(Motion motion, QPointF pointer, Document::Joining joining) {
    const std::optional<Pivot> pivot = pivot_of(document_);
    if (!pivot) return;
    start(Manipulation(motion, projector_(), *pivot, pointer), ModalTransform::Ends::OnClick);
    if (joining == Document::Joining::ToLast) modal_->join_last_step();
}

bool SelectTool::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (!pressed_at_ || !is_escape(*event)) return false;
    pressed_at_.reset();
    view_.update();
    event->accept();
    return true;
}

std::optional<Gizmo> SelectTool::gizmo() const {
    if (!options_->gizmo || !options_->overlays) return std::nullopt;
    const std::optional<Pivot> pivot = pivot_of(document_);
    if (!pivot) return std::nullopt;
    return Gizmo(*options_->gizmo, options_->space, *pivot, projector_());
}

void SelectTool::paint_outline(QPainter& painter) {
    if (!seen_ || !options_->overlays) return;
    const QRectF frame = projector_().frame();
    if (!outline_ || outlined_frame_ != frame) {
        outline_ = outline_of(*seen_, document_, frame, view_.size(), view_.devicePixelRatioF());
        outlined_frame_ = frame;
    }
    if (!outline_->isNull()) painter.drawImage(QPoint(), *outline_);
}

void SelectTool::paint_handles(QPainter& painter, bool in_use) {
    if (!document_.scene()) return;
    if (in_use) draw_icons(painter, document_, projector_(), icons());
    if (modal_ != nullptr) {
        modal_->paint(painter, projector_());
    } else if (pressed_at_ && boxing_) {
        draw_box(painter, QRectF(*pressed_at_, pointer_).normalized(), colors::text);
    } else if (const std::optional<Gizmo> shown = in_use ? gizmo() : std::nullopt) {
        shown->paint(painter, view_.underMouse() ? shown->handle_at(pointer_) : nullptr);
    }
}

void SelectTool::start(const Manipulation& manipulation, ModalTransform::Ends ends) {
    pressed_at_.reset();
    modal_ = new ModalTransform(document_, view_, manipulation, options_->space, ends);
    modal_->setParent(this);
    connect(modal_, &ModalTransform::finished, this,
            [this] { std::exchange(modal_, nullptr)->deleteLater(); });
    view_.update();
}

void SelectTool::forget_outline() {
    outline_.reset();
    view_.update();
}

std::vector<NodeIcon> SelectTool::icons() const {
    if (!options_->overlays) return {};
    return place_icons(document_, projector_(), view_.rect());
}

QPoint SelectTool::sight_pixel(QPointF point) const {
    const QRectF frame = projector_().frame();
    return {static_cast<int>(std::floor((point.x() - frame.left()) / frame.width() * seen_->sight->width)),
            static_cast<int>(std::floor((point.y() - frame.top()) / frame.height() * seen_->sight->height))};
}

std::optional<Id> SelectTool::node_at(QPointF point) const {
    if (const auto icon = icon_at(icons(), point)) return document_.scene()->nodes[*icon].id;
    const std::vector<Id> ids = seen_ ? nodes_within({point, point}) : std::vector<Id>();
    return ids.empty() ? std::nullopt : std::optional(ids.front());
}

std::vector<Id> SelectTool::nodes_within(const QRectF& box) const {
    std::vector<Id> ids;
    for (const NodeIcon& icon : icons())
        if (box.contains(icon.position)) ids.push_back(document_.scene()->nodes[icon.node].id);
    if (!seen_) return ids;

    const Sight& sight = *seen_->sight;
    const QRect pixels = QRect(sight_pixel(box.topLeft()), sight_pixel(box.bottomRight())) &
                         QRect(0, 0, sight.width, sight.height);
    std::vector<bool> found(seen_->scene->nodes.size());
    for (int y = pixels.top(); y <= pixels.bottom(); ++y)
        for (int x = pixels.left(); x <= pixels.right(); ++x)
            if (const int node = sight.node[static_cast<std::size_t>(y) * sight.width + x]; node >= 0)
                found.at(node) = true;
    for (std::size_t i = 0; i < found.size(); ++i)
        if (const Id& id = seen_->scene->nodes[i].id; found[i] && document_.index().find(id))
            ids.push_back(id);
    return ids;
}

/// Shift adds to the selection, and Ctrl takes from it.
void SelectTool::select(const std::vector<Id>& ids, Qt::KeyboardModifiers modifiers) {
    std::vector<Id> selected = document_.selection().ids();
    if (modifiers.testFlag(Qt::ControlModifier)) {
        const std::unordered_set<Id> dropped(ids.begin(), ids.end());
        std::erase_if(selected, [&](const Id& id) { return dropped.contains(id); });
    } else {
        if (!modifiers.testFlag(Qt::ShiftModifier)) selected.clear();
        selected.insert(selected.begin(), ids.begin(), ids.end());
    }
    document_.selection().set(selected);
}

} // namespace raystack::gui
