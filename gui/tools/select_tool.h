#pragma once

#include "model/live_render.h"
#include "tools/gizmo.h"
#include "tools/modal_transform.h"
#include "tools/node_icons.h"

#include <QImage>

namespace raystack::gui {

/// Whether Esc is being offered to a widget. Accepting it keeps it from stopping the render.
bool is_escape(const QEvent& event);

/// Selecting and transforming in a view: clicks, boxes, the outline, icons and the gizmo. The view passes on
/// its left button's events, and says how it projects.
class SelectTool : public QObject {
public:
    SelectTool(Document& document, const ToolOptions& options, QWidget& view,
               std::function<Projector()> projector);

    /// Which node each pixel of the view's frame shows.
    void set_seen(std::optional<Seen> seen);

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);

    /// As by G, R or S, with the pointer there. Does nothing unless something is selected.
    void start(Motion motion, QPointF pointer, Document::Joining joining);
    bool transforming() const { return modal_ != nullptr; }

    std::optional<Gizmo> gizmo() const;

    void paint_outline(QPainter& painter);

    /// The icons, the gizmo and the box. A transform under way is drawn in any case.
    void paint_handles(QPainter& painter, bool in_use);

protected:
    /// Esc gives up a box.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void start(const Manipulation& manipulation, ModalTransform::Ends ends);
    void forget_outline();
    std::vector<NodeIcon> icons() const;
    QPoint sight_pixel(QPointF point) const;
    std::optional<Id> node_at(QPointF point) const;
    std::vector<Id> nodes_within(const QRectF& box) const;
    void select(const std::vector<Id>& ids, Qt::KeyboardModifiers modifiers);

    Document& document_;
    const ToolOptions& options_;
    QWidget& view_;
    std::function<Projector()> projector_;
    std::optional<Seen> seen_;
    std::optional<QImage> outline_;
    QRectF outlined_frame_;
    QPointF pointer_;
    std::optional<QPointF> pressed_at_;
    bool boxing_ = false;
    ModalTransform* modal_ = nullptr;
};

} // namespace raystack::gui
