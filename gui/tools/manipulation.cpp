#include "tools/manipulation.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

constexpr double degrees_step = 5;
constexpr double factor_step = 0.1;
/// A move snaps to the power of ten that covers at least this many pixels.
constexpr double least_step_pixels = 8;

QString number_text(double number) {
    return QString::number(number + 0.0, 'g', 4);
}

} // namespace

Manipulation::Manipulation(Motion motion, const Projector& projector, const Pivot& pivot, QPointF pointer)
    : motion_(motion), projector_(projector), pivot_(pivot), anchor_(projector.in_view(pivot.point)),
      centre_(projector.project(anchor_).value_or(projector.frame().center())), start_(pointer),
      pointer_(pointer), reached_(pointer) {}

void Manipulation::set_motion(Motion motion) {
    *this = Manipulation(motion, projector_, pivot_, pointer_);
}

void Manipulation::cycle_constraint(int axis, bool plane, Space first) {
    const Constraint wanted{axis, plane, first};
    const Constraint other{axis, plane, first == Space::World ? Space::Local : Space::World};
    if (constraint_ == other)
        constraint_.reset();
    else
        constraint_ = constraint_ == wanted ? other : wanted;
}

void Manipulation::point_at(QPointF pointer, bool precise) {
    const double weight = precise ? 0.1 : 1;
    if (pointer != centre_ && pointer_ != centre_)
        turned_ += weight * std::remainder(QLineF(centre_, pointer).angleTo({centre_, pointer_}), 360.0);
    reached_ += weight * (pointer - pointer_);
    pointer_ = pointer;
}

bool Manipulation::type(QChar key) {
    if (key == u'-') {
        negative_ = !negative_;
    } else if (key == u'\b') {
        negative_ = negative_ && !digits_.isEmpty();
        digits_.chop(1);
    } else if (key == u'.' || key == u',') {
        if (!digits_.contains(u'.')) digits_ += digits_.isEmpty() ? "0." : ".";
    } else if (key.isDigit()) {
        digits_ += QString::number(key.digitValue());
    } else {
        return false;
    }
    return true;
}

glm::dmat4 Manipulation::matrix() const {
    const glm::dmat4 identity(1);
    if (motion_ == Motion::Move) return glm::translate(identity, axes() * offset());
    const glm::dvec3 factors = glm::mix(glm::dvec3(1), glm::dvec3(factor()), freedom());
    const glm::dmat4 linear =
        motion_ == Motion::Rotate
            ? glm::rotate(identity, glm::radians(degrees()), rotation_axis())
            : glm::scale(glm::dmat4(axes()), factors) * glm::dmat4(glm::transpose(axes()));
    return glm::translate(glm::translate(identity, pivot_.point) * linear, -pivot_.point);
}

QString Manipulation::description() const {
    QStringList amounts;
    if (!digits_.isEmpty() || negative_) {
        amounts << QString(negative_ ? "[-%1]" : "[%1]").arg(digits_);
    } else if (motion_ == Motion::Move) {
        for (int axis = 0; axis < 3; ++axis)
            if (freedom()[axis] != 0) amounts << number_text(offset()[axis]);
    } else {
        amounts << number_text(motion_ == Motion::Rotate ? degrees() : factor());
    }
    QString text = name_of(motion_) + " " + amounts.join(", ");
    if (motion_ != Motion::Scale) text += motion_ == Motion::Move ? " m" : "°";
    if (!constraint_) return motion_ == Motion::Move && typed() ? text + " along world X" : text;
    const char* way = motion_ == Motion::Rotate ? "about" : constraint_->plane ? "across" : "along";
    return QString("%1 %2 %3 %4")
        .arg(text, way, constraint_->space == Space::World ? "world" : "local")
        .arg(QChar('X' + constraint_->axis));
}

glm::dvec3 Manipulation::freedom() const {
    glm::dvec3 free(constraint_ && !constraint_->plane ? 0 : 1);
    if (constraint_) free[constraint_->axis] = constraint_->plane ? 0 : 1;
    return free;
}

std::optional<double> Manipulation::typed() const {
    if (digits_.isEmpty()) return std::nullopt;
    return negative_ ? -digits_.toDouble() : digits_.toDouble();
}

double Manipulation::snapped(double value, double step) const {
    return snapping_ ? std::round(value / step) * step : value;
}

/// The pointer's way over the plane of the motion, or where that cannot be seen, over the screen.
glm::dvec3 Manipulation::dragged() const {
    const glm::dvec3 eye = projector_.towards_eye(anchor_);
    const QPointF way = (reached_ - start_) * projector_.pixel_size(anchor_);
    const glm::dvec3 on_screen = projector_.axes() * glm::dvec3(way.x(), -way.y(), 0);
    if (!constraint_) return on_screen;

    const glm::dvec3 axis = axes()[constraint_->axis];
    const glm::dvec3 normal = constraint_->plane ? axis : eye - axis * glm::dot(eye, axis);
    if (glm::length(normal) < 0.05) return axis * way.y(); // the axis points at the eye
    const auto from = projector_.through(centre_).meet(anchor_, glm::normalize(normal));
    const auto to = projector_.through(centre_ + reached_ - start_).meet(anchor_, glm::normalize(normal));
    return from && to ? *to - *from : on_screen;
}

glm::dvec3 Manipulation::offset() const {
    glm::dvec3 along(0);
    if (const std::optional<double> number = typed()) {
        along[freedom().x != 0 ? 0 : freedom().y != 0 ? 1 : 2] = *number;
        return along;
    }
    const double pixel = projector_.pixel_size(anchor_);
    const double step = std::pow(10.0, std::ceil(std::log10(least_step_pixels * pixel)));
    along = dragged() * axes() * freedom();
    return {snapped(along.x, step), snapped(along.y, step), snapped(along.z, step)};
}

glm::dvec3 Manipulation::rotation_axis() const {
    return constraint_ ? axes()[constraint_->axis] : -projector_.axes()[2];
}

double Manipulation::degrees() const {
    const bool points_away = glm::dot(rotation_axis(), projector_.towards_eye(anchor_)) < 0;
    return typed().value_or(snapped(points_away ? turned_ : -turned_, degrees_step));
}

double Manipulation::factor() const {
    constexpr double least_lever = 20; // pixels; nearer the centre, a ratio would run wild
    const double before = QLineF(centre_, start_).length();
    const double ratio = 1 + (QLineF(centre_, reached_).length() - before) / std::max(before, least_lever);
    return typed().value_or(snapped(ratio, factor_step));
}

QString name_of(Motion motion) {
    return motion == Motion::Move ? "Move" : motion == Motion::Rotate ? "Rotate" : "Scale";
}

} // namespace raystack::gui
