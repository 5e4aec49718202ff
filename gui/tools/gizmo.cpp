#include "tools/gizmo.h"

#include "style/theme.h"

#include <QPainter>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace raystack::gui {
namespace {

constexpr double radius_pixels = 72;
constexpr double reach_pixels = 7;
constexpr int circle_steps = 64;

double distance_to(const QPolygonF& line, QPointF point) {
    double least = std::numeric_limits<double>::infinity();
    for (qsizetype i = 1; i < line.size(); ++i) {
        const QPointF way = line[i] - line[i - 1];
        const double along =
            QPointF::dotProduct(point - line[i - 1], way) / std::max(QPointF::dotProduct(way, way), 1e-9);
        least = std::min(least, QLineF(line[i - 1] + std::clamp(along, 0.0, 1.0) * way, point).length());
    }
    return least;
}

void draw_tip(QPainter& painter, const Gizmo::Handle& handle) {
    const QLineF back = QLineF(handle.line.last(), handle.line.first()).unitVector();
    const QPointF along = back.p1() - back.p2();
    const QPointF across(-along.y(), along.x());
    const QPointF tip = handle.line.last();
    if (handle.form == Gizmo::Form::Arrow)
        painter.drawPolygon(
            QPolygonF{tip + 4 * along, tip - 9 * along + 4 * across, tip - 9 * along - 4 * across});
    else
        painter.drawRect(QRectF(tip - QPointF(4, 4), QSizeF(8, 8)));
}

} // namespace

Gizmo::Gizmo(Motion motion, Space space, const Pivot& pivot, const Projector& projector)
    : projector_(projector), space_(space), centre_(pivot.point), axes_(pivot.axes(space)),
      eye_(projector.towards_eye(pivot.point)) {
    if (!projector.project(centre_) || projector.in_view(centre_) != centre_) return;
    if (motion == Motion::Rotate) {
        add_rings();
    } else {
        add_stems(motion == Motion::Move ? Form::Arrow : Form::Knob);
        add_patches();
    }
    add_circle(motion == Motion::Move ? 0.13 : 1.2);
}

const Gizmo::Handle* Gizmo::handle_at(QPointF point) const {
    const Handle* nearest = nullptr;
    double least = reach_pixels;
    for (const Handle& handle : handles_) {
        const bool solid = handle.line.isClosed() && handle.line.boundingRect().width() < radius_pixels / 2;
        const bool inside = solid && handle.line.containsPoint(point, Qt::OddEvenFill);
        if (const double distance = inside ? 0 : distance_to(handle.line, point); distance < least) {
            least = distance;
            nearest = &handle;
        }
    }
    return nearest;
}

void Gizmo::paint(QPainter& painter, const Handle* highlighted) const {
    for (const Handle& handle : handles_) {
        const QColor own = handle.constraint ? colors::axes.at(handle.constraint->axis) : colors::text;
        const QColor color = &handle == highlighted ? own.lighter(135) : own;
        const double width =
            (handle.form == Form::Patch || !handle.constraint ? 1.4 : 2.4) + (&handle == highlighted ? 1 : 0);
        painter.setPen(QPen(with_alpha(Qt::black, 70), width + 2));
        painter.drawPolyline(handle.line);
        painter.setPen(QPen(color, width));
        painter.setBrush(handle.form == Form::Patch ? with_alpha(color, 110) : color);
        if (handle.form == Form::Patch)
            painter.drawPolygon(handle.line);
        else
            painter.drawPolyline(handle.line);
        if (handle.form == Form::Arrow || handle.form == Form::Knob) draw_tip(painter, handle);
    }
}

void Gizmo::add_stems(Form form) {
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(glm::dot(axes_[axis], eye_)) > 0.97) continue; // seen end-on
        handles_.push_back(
            {Constraint{axis, false, space_}, form, {place(0.22 * axes_[axis]), place(axes_[axis])}});
    }
}

void Gizmo::add_patches() {
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(glm::dot(axes_[axis], eye_)) < 0.25) continue; // seen edge-on
        QPolygonF corners;
        for (const auto& [u, v] : {std::pair(0.4, 0.4), {0.56, 0.4}, {0.56, 0.56}, {0.4, 0.56}, {0.4, 0.4}})
            corners << place(u * axes_[(axis + 1) % 3] + v * axes_[(axis + 2) % 3]);
        handles_.push_back({Constraint{axis, true, space_}, Form::Patch, corners});
    }
}

/// The near half of each, or the whole of one that faces the eye.
void Gizmo::add_rings() {
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 side = glm::cross(axes_[axis], eye_);
        const bool facing = glm::length(side) < 0.2;
        const glm::dvec3 u = facing ? axes_[(axis + 1) % 3] : glm::normalize(side);
        const glm::dvec3 v = glm::cross(u, axes_[axis]);
        QPolygonF arc;
        for (int step = 0; step <= (facing ? circle_steps : circle_steps / 2); ++step) {
            const double angle = 2 * std::numbers::pi * step / circle_steps;
            arc << place(std::cos(angle) * u + std::sin(angle) * v);
        }
        handles_.push_back({Constraint{axis, false, space_}, Form::Arc, arc});
    }
}

void Gizmo::add_circle(double radius) {
    QPolygonF circle;
    for (int step = 0; step <= circle_steps; ++step) {
        const double degrees = 360.0 * (step % circle_steps) / circle_steps;
        circle << place({}) + QLineF::fromPolar(radius * radius_pixels, degrees).p2();
    }
    handles_.push_back({std::nullopt, Form::Arc, circle});
}

QPointF Gizmo::place(const glm::dvec3& offset) const {
    const glm::dvec3 point = centre_ + offset * radius_pixels * projector_.pixel_size(centre_);
    return projector_.project(point).value_or(*projector_.project(centre_));
}

} // namespace raystack::gui
