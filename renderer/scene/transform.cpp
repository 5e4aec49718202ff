#include "scene/transform.h"

#include "support/error.h"

#include <raystack/math/trigonometry.h>

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace raystack {
namespace {

/// A column that leaves the span of the earlier ones by less than this share of its length lies in it.
constexpr double flat = 0x1p-26;
/// What the rounding of a float matrix can pass off as a shear, or as an angle in radians.
constexpr double noise = 5e-7;

glm::dvec3 widened(Vec3 v) {
    return {v.x, v.y, v.z};
}

/// Adding zero turns -0 into 0, which is not worth a line in a scene file.
Vec3 narrowed(const glm::dvec3& v) {
    return {static_cast<float>(v.x) + 0.0F, static_cast<float>(v.y) + 0.0F, static_cast<float>(v.z) + 0.0F};
}

glm::dmat3 rotation_about(int axis, double degrees) {
    const double turns = degrees / 360;
    const SineCosine angle = sine_cosine(static_cast<float>(turns - std::floor(turns + 0.5)));
    const glm::dvec2 unit = glm::normalize(glm::dvec2(angle.cosine, angle.sine));
    const int from = (axis + 1) % 3;
    const int to = (axis + 2) % 3;
    glm::dmat3 rotation(1);
    rotation[from][from] = rotation[to][to] = unit.x;
    rotation[from][to] = unit.y;
    rotation[to][from] = -unit.y;
    return rotation;
}

/// The angle of the point (x, y): a whole number of degrees, if rounding is all that says otherwise.
double degrees_of(double y, double x) {
    const double degrees = 360.0 * angle_in_turns(static_cast<float>(y), static_cast<float>(x));
    const double whole = std::floor(degrees + 0.5);
    return std::abs(degrees - whole) < noise * 180 / pi ? whole : degrees;
}

/// Solves for X and Y after undoing Z, which stays accurate in gimbal lock, where any Z will do.
glm::dvec3 angles_given_z(const glm::dmat3& rotation, double z) {
    const glm::dmat3 rest = rotation_about(2, -z) * rotation;
    return {degrees_of(-rest[2][1], rest[1][1]), degrees_of(-rest[0][2], rest[0][0]), z};
}

/// Of the two sets of angles that give a rotation, the one that turns less.
glm::dvec3 euler_angles(const glm::dmat3& rotation) {
    const glm::dvec2 heading(rotation[0]);
    if (glm::length(heading) < noise) return angles_given_z(rotation, 0);
    const glm::dvec3 one = angles_given_z(rotation, degrees_of(heading.y, heading.x));
    const glm::dvec3 other = angles_given_z(rotation, degrees_of(-heading.y, -heading.x));
    return glm::dot(one, one) <= glm::dot(other, other) ? one : other;
}

/// The part of `v` that is perpendicular to every column of `axes`, which are orthonormal or zero.
glm::dvec3 outside(const glm::dmat3& axes, const glm::dvec3& v) {
    return v - axes * (v * axes);
}

/// The rotation Q that leaves an upper triangular R in `linear` = QR, by Gram-Schmidt.
glm::dmat3 rotation_of(const glm::dmat3& linear) {
    glm::dmat3 axes(0);
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 rest = outside(axes, linear[i]);
        if (glm::length(rest) > flat * glm::length(linear[i])) axes[i] = glm::normalize(rest);
    }

    // A singular matrix leaves axes open. One of the world's three always sticks out by 1/sqrt(3).
    const glm::dmat3 world(1);
    for (int i = 0; i < 3; ++i)
        for (int offset = 0; offset < 3 && axes[i] == glm::dvec3(0); ++offset) {
            const glm::dvec3 rest = outside(axes, world[(i + offset) % 3]);
            if (glm::length(rest) > 0.5) axes[i] = glm::normalize(rest);
        }

    // A mirror becomes a negative scale, on the axis that leaves the least to rotate.
    if (glm::determinant(axes) < 0) {
        int mirrored = 0;
        for (int i = 1; i < 3; ++i)
            if (axes[i][i] < axes[mirrored][mirrored]) mirrored = i;
        axes[mirrored] = -axes[mirrored];
    }
    return axes;
}

} // namespace

glm::dmat4 to_matrix(const Transform& transform) {
    const glm::dvec3 scale = widened(transform.scale);
    const glm::dvec3 shear = widened(transform.shear);
    const glm::dmat3 stretch(scale.x * glm::dvec3(1, 0, 0), scale.y * glm::dvec3(shear.x, 1, 0),
                             scale.z * glm::dvec3(shear.y, shear.z, 1));
    glm::dmat4 matrix(rotation_about(2, transform.rotation.z) * rotation_about(1, transform.rotation.y) *
                      rotation_about(0, transform.rotation.x) * stretch);
    matrix[3] = glm::dvec4(widened(transform.translation), 1);
    return matrix;
}

Transform to_transform(const glm::dmat4& matrix) {
    const glm::dmat3 linear(matrix);
    const glm::dmat3 rotation = rotation_of(linear);
    const glm::dmat3 stretch = glm::transpose(rotation) * linear;

    // A column in the span of the earlier ones is all shear. Its scale must not be zero, which would
    // erase it, so it gets one that is too small for a float to show beside that shear.
    glm::dvec3 scale(0);
    for (int i = 0; i < 3; ++i) {
        const double least = flat * glm::length(linear[i]);
        scale[i] = std::abs(stretch[i][i]) > least ? stretch[i][i] : least;
    }
    const auto shear = [&](int row, int column) {
        const double entry = stretch[column][row];
        return std::abs(entry) > noise * std::abs(scale[column]) ? entry / scale[column] : 0;
    };
    return {.translation = narrowed(glm::dvec3(matrix[3])),
            .rotation = narrowed(euler_angles(rotation)),
            .scale = narrowed(scale),
            .shear = narrowed({shear(0, 1), shear(0, 2), shear(1, 2)})};
}

Transform look_at(Vec3 from, Vec3 at, Vec3 up) {
    if (from == at) throw InputError("cannot look at the very point that is looked from");
    const glm::dvec3 back = glm::normalize(widened(from) - widened(at));
    glm::dvec3 right = glm::cross(widened(up), back);
    if (glm::length(right) <= noise * glm::length(widened(up)))
        right = glm::cross(std::abs(back.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -back.y), back);
    right = glm::normalize(right);
    return {.translation = from, .rotation = narrowed(euler_angles({right, glm::cross(back, right), back}))};
}

Placement place_node(const Node& node, const Placement* parent) {
    const glm::dmat4 own = to_matrix(node.transform);
    if (parent == nullptr) return {own, node.visible};
    return {parent->to_world * own, parent->visible && node.visible};
}

std::vector<Placement> place_nodes(const Scene& scene) {
    return place_nodes(scene, hierarchy_of(scene.nodes));
}

std::vector<Placement> place_nodes(const Scene& scene, const Hierarchy& hierarchy) {
    if (hierarchy.cycle)
        throw InputError(fmt::format(R"(node "{}" is its own ancestor)", scene.nodes[*hierarchy.cycle].id));

    std::vector<Placement> placements(scene.nodes.size());
    for (const std::size_t i : hierarchy.parents_first) {
        const auto parent = hierarchy.parents[i];
        placements[i] = place_node(scene.nodes[i], parent ? &placements[*parent] : nullptr);
    }
    return placements;
}

} // namespace raystack
