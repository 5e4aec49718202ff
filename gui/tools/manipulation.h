#pragma once

#include "tools/projector.h"
#include "tools/tool_options.h"

#include <QString>
#include <glm/mat4x4.hpp>

namespace raystack::gui {

/// The point that a selection turns and scales about, and its own axes.
struct Pivot {
    glm::dvec3 point{0};
    glm::dmat3 local{1};

    glm::dmat3 axes(Space space) const { return space == Space::Local ? local : glm::dmat3(1); }
};

struct Constraint {
    int axis = 0;
    bool plane = false; ///< everything but that axis; a rotation takes it for the axis itself
    Space space = Space::World;

    bool operator==(const Constraint&) const = default;
};

/// Turns the pointer's way, or a typed number, into a move, rotation or scaling of the world.
class Manipulation {
public:
    Manipulation(Motion motion, const Projector& projector, const Pivot& pivot, QPointF pointer);

    Motion motion() const { return motion_; }
    const Pivot& pivot() const { return pivot_; }
    const std::optional<Constraint>& constraint() const { return constraint_; }
    QPointF pointer() const { return pointer_; }

    /// Starts over from the pointer's present place, with no number typed.
    void set_motion(Motion motion);
    void constrain(std::optional<Constraint> constraint) { constraint_ = constraint; }

    /// Pressing an axis's key again changes to the other space, and a third time frees the motion.
    void cycle_constraint(int axis, bool plane, Space first);

    /// While `precise`, the pointer's way counts for a tenth.
    void point_at(QPointF pointer, bool precise);
    void set_snapping(bool snapping) { snapping_ = snapping; }

    /// A digit, a decimal point or comma, a minus, which turns the sign, or a backspace. False for any other.
    bool type(QChar key);

    glm::dmat4 matrix() const;

    /// "Move 1.5 m along world X".
    QString description() const;

private:
    glm::dmat3 axes() const { return pivot_.axes(constraint_ ? constraint_->space : Space::World); }
    /// 1 for each of `axes` that the motion affects, and otherwise 0.
    glm::dvec3 freedom() const;
    std::optional<double> typed() const;
    double snapped(double value, double step) const;

    glm::dvec3 dragged() const;
    glm::dvec3 offset() const; ///< along `axes`
    glm::dvec3 rotation_axis() const;
    double degrees() const;
    double factor() const;

    Motion motion_;
    Projector projector_;
    Pivot pivot_;
    glm::dvec3 anchor_; ///< what the pointer drags
    QPointF centre_;    ///< the same, in the widget
    QPointF start_;
    QPointF pointer_;
    QPointF reached_;   ///< where the pointer counts as being
    double turned_ = 0; ///< degrees clockwise round the centre, over any number of turns
    std::optional<Constraint> constraint_;
    bool snapping_ = false;
    QString digits_;
    bool negative_ = false;
};

QString name_of(Motion motion);

} // namespace raystack::gui
