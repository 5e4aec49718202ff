#include "tools/projector.h"

#include "compile/camera.h"
#include "compile/extent.h"

#include <QPainter>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace raystack::gui {

std::optional<glm::dvec3> Sightline::meet(const glm::dvec3& point, const glm::dvec3& normal) const {
    constexpr double edge_on = 1e-3;
    const double approach = glm::dot(direction, normal);
    if (std::abs(approach) < edge_on) return std::nullopt;
    const double distance = glm::dot(point - origin, normal) / approach;
    return distance < 0 ? std::nullopt : std::optional(origin + distance * direction);
}

Projector::Projector(const Transform& transform, const Camera& camera, const QRectF& frame)
    : position_(widen(transform.translation)), axes_(directions_of(to_matrix(transform))),
      parallel_(camera.projection == Projection::Orthographic), focus_distance_(camera.focus_distance),
      frame_(frame) {
    const double height = parallel_ ? camera.height : 2 * std::tan(glm::radians(double{camera.fov}) / 2);
    pitch_ = height / std::max(frame.height(), 1.0);
}

std::optional<QPointF> Projector::project(const glm::dvec3& point) const {
    const glm::dvec3 seen = to_camera(point);
    return seen.z < -1e-4 * glm::length(seen) ? std::optional(to_widget(seen)) : std::nullopt;
}

std::optional<QLineF> Projector::project(const glm::dvec3& from, const glm::dvec3& to) const {
    glm::dvec3 a = to_camera(from);
    glm::dvec3 b = to_camera(to);
    const double near = -1e-4 * std::max(glm::length(a), glm::length(b));
    if (!(a.z < near) && !(b.z < near)) return std::nullopt;
    if (a.z > near) a = glm::mix(a, b, (near - a.z) / (b.z - a.z));
    if (b.z > near) b = glm::mix(b, a, (near - b.z) / (a.z - b.z));
    return QLineF(to_widget(a), to_widget(b));
}

Sightline Projector::through(QPointF point) const {
    const QPointF offset = (point - frame_.center()) * pitch_;
    const glm::dvec3 across = axes_ * glm::dvec3(offset.x(), -offset.y(), 0);
    if (parallel_) return {position_ + across, -axes_[2]};
    return {position_, glm::normalize(across - axes_[2])};
}

double Projector::pixel_size(const glm::dvec3& point) const {
    return parallel_ ? pitch_ : pitch_ * std::max(std::abs(to_camera(point).z), 1e-9);
}

glm::dvec3 Projector::in_view(const glm::dvec3& point) const {
    const bool is_eye = glm::distance(point, position_) <= 1e-5 * (glm::length(position_) + focus_distance_);
    return is_eye ? position_ - axes_[2] * focus_distance_ : point;
}

glm::dvec3 Projector::towards_eye(const glm::dvec3& point) const {
    return parallel_ || point == position_ ? axes_[2] : glm::normalize(position_ - point);
}

QPointF Projector::to_widget(const glm::dvec3& seen) const {
    return frame_.center() + QPointF(seen.x, -seen.y) / (parallel_ ? pitch_ : -seen.z * pitch_);
}

void draw_line(QPainter& painter, const Projector& projector, const glm::dvec3& from, const glm::dvec3& to) {
    if (const std::optional<QLineF> line = projector.project(from, to)) painter.drawLine(*line);
}

glm::dmat3 directions_of(const glm::dmat4& to_world) {
    // Squared up again in doubles, so that a motion along them leaves no shear.
    const Basis basis = axes_of(to_world);
    const glm::dmat3 linear(to_world);
    const bool regular = glm::length(glm::cross(linear[1], linear[2])) > 0;
    const glm::dvec3 z = glm::normalize(regular ? linear[2] : widen(basis.z));
    const glm::dvec3 x = glm::normalize(glm::cross(regular ? linear[1] : widen(basis.y), z));
    return {x, glm::cross(z, x), z};
}

} // namespace raystack::gui
