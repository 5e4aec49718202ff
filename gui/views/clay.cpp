#include "views/clay.h"

#include "style/theme.h"

#include <QPainter>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

/// The ground, or in an orthographic view along X or Z, the plane through the origin that faces the eye.
struct Grid {
    int normal = 1;
    glm::dvec3 centre{0};
    double reach = 1; ///< at which it has faded away
    double pixel = 1; ///< metres, at its centre
    bool facing = false;
};

Grid grid_for(const Projector& projector, const Viewpoint& viewpoint) {
    Grid grid;
    for (int axis = 0; axis < 3; ++axis) {
        if (viewpoint.camera.projection != Projection::Orthographic) break;
        if (std::abs(projector.axes()[2][axis]) > 1 - 1e-9) grid = {.normal = axis, .facing = true};
    }
    // Where the middle of the view meets the plane; but towards the horizon that runs away from what is near.
    const Sightline middle = projector.through(projector.frame().center());
    const double height = middle.origin[grid.normal];
    const double descent = height > 0 ? -middle.direction[grid.normal] : middle.direction[grid.normal];
    const bool parallel = viewpoint.camera.projection == Projection::Orthographic;
    const double ahead = std::max(std::abs(height), 1e-6) / std::max(descent, parallel ? 1e-3 : 0.15);
    grid.centre = middle.origin + middle.direction * ahead;
    grid.pixel = projector.pixel_size(grid.centre);
    grid.centre[grid.normal] = 0;
    grid.reach = grid.pixel * std::max(projector.frame().width(), projector.frame().height()) * 1.6;
    return grid;
}

/// The line along `axis` at that distance from the origin, in pieces that fade with their distance.
void draw_rule(QPainter& painter, const Projector& projector, const Grid& grid, int axis, double offset,
               QColor ink) {
    constexpr int pieces = 14;
    glm::dvec3 middle = grid.centre;
    middle[3 - axis - grid.normal] = offset;
    glm::dvec3 step(0);
    step[axis] = 2 * grid.reach / pieces;
    const float opacity = ink.alphaF();
    for (int piece = -pieces / 2; piece < pieces / 2; ++piece) {
        const glm::dvec3 from = middle + step * static_cast<double>(piece);
        const double out = glm::distance(from + 0.5 * step, grid.centre) / grid.reach;
        if (out >= 1) continue;
        ink.setAlphaF(opacity * static_cast<float>(std::min(2 * (1 - out), 1.0)));
        painter.setPen(QPen(ink, 1, Qt::SolidLine, Qt::FlatCap));
        draw_line(painter, projector, from, from + step);
    }
}

/// Powers of ten apart. The finer lines fade as they crowd together, until the next power takes over.
void draw_grid(QPainter& painter, const Projector& projector, const Grid& grid) {
    constexpr double least_spacing_pixels = 9;
    const double power = std::log10(least_spacing_pixels * grid.pixel);
    const double spacing = std::pow(10.0, std::ceil(power));
    const int fine_alpha = qRound(8 + 30 * (std::ceil(power) - power));
    const int count = static_cast<int>(grid.reach / spacing) + 1;
    for (const int axis : {(grid.normal + 1) % 3, (grid.normal + 2) % 3}) {
        const double middle = std::round(grid.centre[3 - axis - grid.normal] / spacing);
        for (int i = -count; i <= count; ++i) {
            const double line = middle + i;
            const QColor ink = line == 0 ? with_alpha(colors::axes.at(axis), 190)
                                         : with_alpha(Qt::white, std::fmod(line, 10) == 0 ? 42 : fine_alpha);
            draw_rule(painter, projector, grid, axis, line * spacing, ink);
        }
    }
}

/// With a darker line where two objects meet, since their faces may well be lit alike.
QImage edged_clay(const Sight& sight) {
    QImage image(sight.width, sight.height, QImage::Format_ARGB32_Premultiplied);
    auto* shown = reinterpret_cast<QRgb*>(image.bits());
    std::ranges::copy(sight.clay, shown);
    for (std::size_t i = sight.width; i < sight.node.size(); ++i) {
        const std::int32_t node = sight.node[i];
        if (node >= 0 && (node != sight.node[i - 1] || node != sight.node[i - sight.width]))
            shown[i] -= (shown[i] >> 1) & 0x7f7f7f;
    }
    return image;
}

/// Leaves only the clay that is on the eye's side of the ground, or on it.
void erase_below_ground(QImage& image, const Sight& sight) {
    const Projector projector(sight.viewpoint.transform, sight.viewpoint.camera,
                              QRectF(0, 0, sight.viewpoint.width, sight.viewpoint.height));
    const bool parallel = sight.viewpoint.camera.projection == Projection::Orthographic;
    const Sightline middle = projector.through(projector.frame().center());
    const double pitch = projector.pixel_size(middle.origin + middle.direction);
    const auto across = static_cast<float>(pitch * sight.viewpoint.width / sight.width);
    const auto down = static_cast<float>(pitch * sight.viewpoint.height / sight.height);

    // Heights are signed so that the eye's is positive.
    const double sign = middle.origin.y < 0 ? -1 : 1;
    const glm::vec3 rise(sign * glm::dvec3(0, 1, 0) * projector.axes());
    const auto eye = static_cast<float>(sign * middle.origin.y);

    for (int row = 0; row < sight.height; ++row) {
        auto* shown = reinterpret_cast<QRgb*>(image.scanLine(row));
        const std::size_t first = static_cast<std::size_t>(row) * sight.width;
        const float y = static_cast<float>(sight.height - 1 - 2 * row) * down / 2;
        for (int column = 0; column < sight.width; ++column) {
            const float x = static_cast<float>(2 * column + 1 - sight.width) * across / 2;
            const float distance = sight.distance[first + column];
            const float lift = rise.x * x + rise.y * y;
            const float height = parallel ? eye + lift - rise.z * distance
                                          : eye + (lift - rise.z) * distance / std::sqrt(x * x + y * y + 1);
            if (height < -1e-4F * distance) shown[column] = 0;
        }
    }
}

} // namespace

Projector projector_for(const Viewpoint& viewpoint, QSize view) {
    QRectF frame(0, 0, static_cast<double>(view.height()) * viewpoint.width / viewpoint.height,
                 view.height());
    frame.moveCenter(QRectF({}, view).center());
    return {viewpoint.transform, viewpoint.camera, frame};
}

QImage draw_clay(const Sight& sight, QSize view, double pixel_ratio, bool with_grid) {
    QImage picture(view * pixel_ratio, QImage::Format_RGB32);
    picture.setDevicePixelRatio(pixel_ratio);
    picture.fill(colors::space);
    QPainter painter(&picture);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);

    const Projector projector = projector_for(sight.viewpoint, view);
    const Grid grid = grid_for(projector, sight.viewpoint);
    QImage clay = edged_clay(sight);
    if (with_grid && !grid.facing) {
        painter.drawImage(projector.frame(), clay);
        erase_below_ground(clay, sight);
    }
    if (with_grid) draw_grid(painter, projector, grid);
    painter.drawImage(projector.frame(), clay);
    return picture;
}

} // namespace raystack::gui
