#pragma once

#include "tools/manipulation.h"

#include <QPolygonF>

#include <vector>

namespace raystack::gui {

/// The handles for one kind of motion, of a constant size on the screen.
class Gizmo {
public:
    enum class Form { Arrow, Knob, Patch, Arc };

    struct Handle {
        std::optional<Constraint> constraint; ///< nothing for the one that moves freely
        Form form = Form::Arc;
        QPolygonF line;
    };

    /// It has no handles if the pivot is behind the camera.
    Gizmo(Motion motion, Space space, const Pivot& pivot, const Projector& projector);

    const std::vector<Handle>& handles() const { return handles_; }

    /// Null if none is within reach.
    const Handle* handle_at(QPointF point) const;

    void paint(QPainter& painter, const Handle* highlighted) const;

private:
    void add_stems(Form form);
    void add_patches();
    void add_rings();
    void add_circle(double radius);
    /// `offset` is in the gizmo's radii.
    QPointF place(const glm::dvec3& offset) const;

    Projector projector_;
    Space space_;
    glm::dvec3 centre_;
    glm::dmat3 axes_;
    glm::dvec3 eye_;
    std::vector<Handle> handles_;
};

} // namespace raystack::gui
