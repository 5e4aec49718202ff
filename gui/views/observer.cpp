#include "views/observer.h"

#include "compile/extent.h"
#include "tools/projector.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace raystack::gui {
namespace {

const double half_slope = std::tan(glm::radians(Observer::fov / 2.0));

Vec3 rotation_of(const Observer::Angles& angles) {
    return narrow({0 - angles.elevation, angles.heading, 0});
}

} // namespace

Observer::Angles Observer::along(int axis, bool positive) {
    if (axis == 1) return {0, positive ? 90.0 : -90.0};
    if (axis == 0) return {positive ? 90.0 : -90.0, 0};
    return {positive ? 0.0 : 180.0, 0};
}

Transform Observer::transform() const {
    const double back = orthographic() ? 10 * distance_ + 2 * scene_size_ : distance_;
    return {.translation = narrow(pivot_ + axes()[2] * back), .rotation = rotation_of(angles_)};
}

Camera Observer::camera() const {
    return {.projection = orthographic() ? Projection::Orthographic : Projection::Perspective,
            .fov = fov,
            .height = static_cast<float>(view_height())};
}

std::optional<int> Observer::axis() const {
    for (int axis = 0; axis < 3; ++axis)
        if (std::abs(axes()[2][axis]) > 1 - 1e-12) return axis;
    return std::nullopt;
}

QString Observer::title() const {
    constexpr std::array names = {"Left", "Right", "Bottom", "Top", "Back", "Front"};
    const std::optional<int> seen_along = axis();
    const QString side =
        seen_along ? names.at(2 * *seen_along + (axes()[2][*seen_along] > 0 ? 1 : 0)) : "User";
    return side + (orthographic() ? " Orthographic" : " Perspective");
}

void Observer::orbit(const Angles& by) {
    angles_ = {std::remainder(angles_.heading + by.heading, 360.0),
               std::clamp(angles_.elevation + by.elevation, -90.0, 90.0)};
    squared_ = false;
}

void Observer::pan(QPointF by) {
    pivot_ += axes() * glm::dvec3(-by.x(), by.y(), 0) * view_height();
}

void Observer::zoom(double factor, QPointF anchor) {
    pan(-anchor);
    set_distance(distance_ * factor);
    pan(anchor);
}

void Observer::square_up(const Angles& angles) {
    angles_ = angles;
    squared_ = true;
}

void Observer::turn_round() {
    const bool vertical = std::abs(angles_.elevation) == 90;
    angles_ = vertical ? Angles{angles_.heading, -angles_.elevation}
                       : Angles{std::remainder(angles_.heading + 180, 360.0), angles_.elevation};
}

void Observer::toggle_projection() {
    orthographic_ = !orthographic();
    squared_ = false;
}

void Observer::frame(const Box& box, double aspect) {
    if (box.empty()) return;
    pivot_ = widen(box.centre());
    if (is_zero(box.size())) return; // a light or a camera has no size to fill the view with
    constexpr double filled = 0.85;
    double needed = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 seen = (widen(box.corner(corner)) - pivot_) * axes();
        const double reach = std::max(std::abs(seen.x) / aspect, std::abs(seen.y)) / (filled * half_slope);
        needed = std::max(needed, reach + (orthographic() ? 0 : seen.z));
    }
    set_distance(needed);
}

void Observer::stand_at(const glm::dmat4& to_world, double distance) {
    const glm::dvec3 back = directions_of(to_world)[2];
    angles_ = {glm::degrees(std::atan2(back.x, back.z)),
               glm::degrees(std::asin(std::clamp(back.y, -1.0, 1.0)))};
    orthographic_ = squared_ = false;
    set_distance(distance);
    pivot_ = glm::dvec3(to_world[3]) - back * distance_;
}

glm::dmat3 Observer::axes() const {
    return to_matrix({.rotation = rotation_of(angles_)});
}

double Observer::view_height() const {
    return 2 * half_slope * distance_;
}

/// Nearer than this, floats could not tell the eye from the pivot.
void Observer::set_distance(double distance) {
    const double nearest = std::clamp(1e-5 * glm::length(pivot_), 1e-6, 1e11);
    distance_ = std::clamp(distance, nearest, 1e12);
}

} // namespace raystack::gui
