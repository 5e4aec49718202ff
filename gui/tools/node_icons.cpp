#include "tools/node_icons.h"

#include "style/theme.h"

#include <QPainter>
#include <QPixmapCache>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

constexpr double icon_radius = 12;
/// Past this many, icons would hide the scene and be slow, so the rest are dots.
constexpr std::size_t most_drawn = 200;

/// Draws lines in a node's own space.
struct Pen {
    QPainter& painter;
    const Projector& projector;
    glm::dvec3 origin;
    glm::dmat3 axes;

    void line(const glm::dvec3& from, const glm::dvec3& to) const {
        draw_line(painter, projector, origin + axes * from, origin + axes * to);
    }
    void loop(const std::vector<glm::dvec3>& points) const {
        for (std::size_t i = 0; i < points.size(); ++i) line(points[i], points[(i + 1) % points.size()]);
    }
    double pixels(double count) const { return count * projector.pixel_size(origin); }
};

std::vector<glm::dvec3> rectangle(double half_width, double half_height, double z) {
    return {{-half_width, -half_height, z},
            {half_width, -half_height, z},
            {half_width, half_height, z},
            {-half_width, half_height, z}};
}

void draw_camera(const Pen& pen, const Camera& camera, const Settings& settings) {
    const bool parallel = camera.projection == Projection::Orthographic;
    const double half_angle = glm::radians(double{camera.fov}) / 2;
    const double depth = pen.pixels(55) * (parallel ? 1 : std::cos(half_angle));
    const double y = parallel ? camera.height / 2 : pen.pixels(55) * std::sin(half_angle);
    const std::vector<glm::dvec3> far = rectangle(y * settings.width / settings.height, y, -depth);
    pen.loop(far);
    if (parallel) pen.loop(rectangle(far[2].x, y, 0));
    for (const glm::dvec3& corner : far)
        pen.line(parallel ? corner * glm::dvec3(1, 1, 0) : glm::dvec3(0), corner);
    pen.loop({{-0.6 * y, 1.15 * y, -depth}, {0.6 * y, 1.15 * y, -depth}, {0, 1.7 * y, -depth}});
}

void draw_cone(const Pen& pen, double degrees) {
    constexpr int steps = 32;
    const double length = pen.pixels(80);
    const double radius = length * std::sin(glm::radians(degrees));
    std::vector<glm::dvec3> rim;
    for (int step = 0; step < steps; ++step) {
        const double angle = glm::radians(360.0 * step / steps);
        rim.emplace_back(radius * std::cos(angle), radius * std::sin(angle),
                         -length * std::cos(glm::radians(degrees)));
        if (step % (steps / 4) == 0) pen.line({}, rim.back());
    }
    pen.loop(rim);
}

void draw_light(const Pen& pen, const Light& light, const glm::dmat4& to_world, QPointF centre) {
    if (light.type == LightType::Spot) draw_cone(pen, light.outer_angle);
    if (light.type == LightType::Area)
        Pen{pen.painter, pen.projector, pen.origin, to_world}.loop(
            rectangle(light.size.x / 2, light.size.y / 2, 0));
    if (light.type == LightType::Area || light.type == LightType::Directional) {
        pen.line({}, {0, 0, -pen.pixels(70)});
    } else if (const double radius = light.radius / pen.pixels(1); radius > icon_radius && radius < 4000) {
        pen.painter.drawEllipse(centre, radius, radius);
    }
}

QString icon_name(const Node& node) {
    if (!node.light) return node.camera ? "camera" : "group";
    switch (node.light->type) {
    case LightType::Spot: return "light-spot";
    case LightType::Directional: return "light-directional";
    case LightType::Area: return "light-area";
    default: return "light-point";
    }
}

QPixmap glyph(const QString& name, double pixel_ratio) {
    const QString key = name + QString::number(pixel_ratio);
    QPixmap pixmap;
    if (!QPixmapCache::find(key, &pixmap)) {
        pixmap = themed_icon(name).pixmap({16, 16}, pixel_ratio);
        QPixmapCache::insert(key, pixmap);
    }
    return pixmap;
}

} // namespace

std::vector<NodeIcon> place_icons(const Document& document, const Projector& projector, const QRectF& area) {
    const std::vector<Node>& nodes = document.scene()->nodes;
    const SceneIndex& index = document.index();
    std::vector<bool> has_children(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i)
        if (const auto parent = index.parent_of(i)) has_children[*parent] = true;

    std::vector<NodeIcon> icons;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Node& node = nodes[i];
        const bool group = node.mesh.empty() && (!has_children[i] || document.selection().contains(node.id));
        if (!(node.light || node.camera || group) || !index.placement(i).visible) continue;
        const glm::dvec3 origin(index.placement(i).to_world[3]);
        const std::optional<QPointF> position = projector.project(origin);
        const bool is_the_eye = projector.in_view(origin) != origin;
        if (position && area.contains(*position) && !is_the_eye) icons.push_back({i, *position});
    }
    return icons;
}

std::optional<std::size_t> icon_at(const std::vector<NodeIcon>& icons, QPointF point) {
    const auto distance = [&](const NodeIcon& icon) { return QLineF(icon.position, point).length(); };
    const auto nearest = std::ranges::min_element(icons, {}, distance);
    if (nearest == icons.end() || distance(*nearest) > icon_radius) return std::nullopt;
    return nearest->node;
}

void draw_icons(QPainter& painter, const Document& document, const Projector& projector,
                const std::vector<NodeIcon>& icons) {
    const Scene& scene = *document.scene();
    const Id active = document.selection().active();
    std::size_t drawn = 0;
    for (const auto& [place, centre] : icons) {
        const Node& node = scene.nodes[place];
        const QColor ink = node.id == active                        ? colors::active
                           : document.selection().contains(node.id) ? colors::selected
                                                                    : colors::text;
        if (++drawn > most_drawn && node.id != active) {
            painter.fillRect(QRect(centre.toPoint() - QPoint(1, 1), QSize(3, 3)), ink);
            continue;
        }
        const glm::dmat4& to_world = document.index().placement(place).to_world;
        const Pen pen{painter, projector, glm::dvec3(to_world[3]), directions_of(to_world)};
        painter.setBrush(Qt::NoBrush);
        for (const QPen& stroke :
             {QPen(with_alpha(Qt::black, 110), 2.6), QPen(ink, 1)}) { // for any background
            painter.setPen(stroke);
            if (node.camera) draw_camera(pen, *node.camera, scene.settings);
            if (node.light) draw_light(pen, *node.light, to_world, centre);
        }
        painter.setBrush(with_alpha(colors::gap, 205));
        painter.drawEllipse(centre, icon_radius, icon_radius);
        painter.drawPixmap(centre - QPointF(8, 8),
                           glyph(icon_name(node), painter.device()->devicePixelRatioF()));
    }
}

} // namespace raystack::gui
