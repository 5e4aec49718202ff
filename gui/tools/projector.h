#pragma once

#include "scene/scene.h"

#include <QLineF>
#include <QRectF>
#include <glm/mat3x3.hpp>

#include <optional>

class QPainter;

namespace raystack::gui {

struct Sightline {
    glm::dvec3 origin;
    glm::dvec3 direction; ///< of unit length

    /// Where it meets a plane, unless that is edge-on or behind its origin.
    std::optional<glm::dvec3> meet(const glm::dvec3& point, const glm::dvec3& normal) const;
};

/// Maps between the world and a widget that shows a camera's picture.
class Projector {
public:
    Projector() = default;

    /// `frame` is where the whole picture lies in the widget.
    Projector(const Transform& transform, const Camera& camera, const QRectF& frame);

    const QRectF& frame() const { return frame_; }

    /// The camera's right, up and back.
    const glm::dmat3& axes() const { return axes_; }

    /// Nothing for what lies behind the camera.
    std::optional<QPointF> project(const glm::dvec3& point) const;
    std::optional<QLineF> project(const glm::dvec3& from, const glm::dvec3& to) const;

    Sightline through(QPointF point) const;

    /// The metres that one of the widget's pixels covers there.
    double pixel_size(const glm::dvec3& point) const;

    /// The point itself, unless that is the eye, as when a camera is moved in its own view: then the point in
    /// focus.
    glm::dvec3 in_view(const glm::dvec3& point) const;

    /// The unit vector from there towards the eye.
    glm::dvec3 towards_eye(const glm::dvec3& point) const;

private:
    glm::dvec3 to_camera(const glm::dvec3& point) const { return (point - position_) * axes_; }
    QPointF to_widget(const glm::dvec3& seen) const;

    glm::dvec3 position_{0};
    glm::dmat3 axes_{1};
    bool parallel_ = false;
    double focus_distance_ = 1;
    double pitch_ = 1; ///< of the widget's pixels, in metres: at a depth of 1, unless the rays are parallel
    QRectF frame_;
};

/// Draws as much of the line as is in front of the camera.
void draw_line(QPainter& painter, const Projector& projector, const glm::dvec3& from, const glm::dvec3& to);

/// The directions of a node's own axes, as columns, free of its scale and shear.
glm::dmat3 directions_of(const glm::dmat4& to_world);

} // namespace raystack::gui
