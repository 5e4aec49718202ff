#include "views/observer_rays.h"

#include "analysis/closeness.h"
#include "compile/extent.h"
#include "panels/ray_text.h"
#include "style/theme.h"

#include <QPainter>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

constexpr std::size_t most_drawn_rays = 4000;
constexpr int most_other_samples = 48;

glm::dvec3 as_point(const Float3& v) {
    return {v[0], v[1], v[2]};
}

bool is_drawable(const glm::dvec3& point) {
    return glm::length(point) < 1e18;
}

std::optional<glm::dvec3> watched_vector(const TracedRay& ray, std::string_view name) {
    for (const WatchedValue& value : ray.values) {
        const std::string& own = value.site.name;
        if (own != name && !own.ends_with("." + std::string(name))) continue;
        glm::dvec3 vector(0);
        for (int i = 0; i < std::min<int>(3, static_cast<int>(value.components.size())); ++i)
            vector[i] = number_of(value.components[i]).value_or(0);
        if (is_drawable(vector) && glm::length(vector) > 0) return vector;
    }
    return {};
}

/// The part of the line that is within the area.
std::optional<QLineF> clipped_line(const QLineF& line, const QRectF& area) {
    double enter = 0;
    double leave = 1;
    for (const auto& [start, pace, low, high] :
         {std::array{line.x1(), line.dx(), area.left(), area.right()},
          std::array{line.y1(), line.dy(), area.top(), area.bottom()}}) {
        if (pace == 0 && (start < low || start > high)) return {};
        if (pace == 0) continue;
        enter = std::max(enter, ((pace > 0 ? low : high) - start) / pace);
        leave = std::min(leave, ((pace > 0 ? high : low) - start) / pace);
    }
    return enter <= leave ? std::optional(QLineF(line.pointAt(enter), line.pointAt(leave))) : std::nullopt;
}

std::optional<QLineF> line_on_screen(const Projector& projector, const glm::dvec3& from,
                                     const glm::dvec3& to) {
    const std::optional<QLineF> line = projector.project(from, to);
    return line ? clipped_line(*line, projector.frame()) : std::nullopt;
}

/// Whether the scene is in front of the line through `from` and `to`, where that passes this point.
bool is_hidden(const Projector& projector, const Sight& sight, QPointF point, const glm::dvec3& from,
               const glm::dvec3& to) {
    const Sightline eye = projector.through(point);
    const glm::dvec3 across = glm::cross(to - from, glm::cross(eye.direction, to - from));
    const double approach = glm::dot(eye.direction, across);
    const double distance =
        approach != 0 ? glm::dot(from - eye.origin, across) / approach : glm::distance(from, eye.origin);
    const QRectF& frame = projector.frame();
    const int x = std::clamp(static_cast<int>((point.x() - frame.left()) / frame.width() * sight.width), 0,
                             sight.width - 1);
    const int y = std::clamp(static_cast<int>((point.y() - frame.top()) / frame.height() * sight.height), 0,
                             sight.height - 1);
    const double slack = 4 * projector.pixel_size(eye.origin + distance * eye.direction);
    return distance > sight.distance[static_cast<std::size_t>(y) * sight.width + x] + slack;
}

void draw_in_depth(QPainter& painter, const Projector& projector, const Sight* sight, const glm::dvec3& from,
                   const glm::dvec3& to, QPen pen) {
    constexpr double piece_length = 3;
    const std::optional<QLineF> line = line_on_screen(projector, from, to);
    if (!line) return;
    const int pieces = sight != nullptr && !sight->distance.empty()
                           ? 1 + static_cast<int>(line->length() / piece_length)
                           : 0;
    const auto hidden_at = [&](int piece) {
        return piece < pieces &&
               is_hidden(projector, *sight, line->pointAt((piece + 0.5) / pieces), from, to);
    };
    const QColor ink = pen.color();
    const int count = std::max(pieces, 1);
    for (int first = 0, end = 1; first < count; first = end++) {
        const bool hidden = hidden_at(first);
        while (end < count && hidden_at(end) == hidden) ++end;
        pen.setColor(with_alpha(ink, hidden ? ink.alpha() * 3 / 10 : ink.alpha()));
        painter.setPen(pen);
        painter.drawLine(line->pointAt(static_cast<double>(first) / count),
                         line->pointAt(static_cast<double>(end) / count));
    }
}

double distance_to_line(QPointF point, const QLineF& line) {
    const QPointF along = line.p2() - line.p1();
    const double share =
        QPointF::dotProduct(point - line.p1(), along) / std::max(QPointF::dotProduct(along, along), 1e-12);
    return QLineF(point, line.pointAt(std::clamp(share, 0.0, 1.0))).length();
}

} // namespace

void ObserverRays::set_other_samples(bool shown) {
    if (std::exchange(other_samples_, shown) != shown) forget();
}

const std::vector<ObserverRays::Segment>& ObserverRays::segments() const {
    if (segments_) return *segments_;
    segments_.emplace();
    if (inspection_.ray() == nullptr) return *segments_;
    const SampleView samples = inspection_.samples();
    for (int track = 0, added = 0; other_samples_ && track < samples.size() && added < most_other_samples;
         ++track) {
        if (track == inspection_.track_index() || !samples.is_loaded(track) ||
            segments_->size() > most_drawn_rays)
            continue;
        add_track(track, samples.tree(track, RayValues::Skipped));
        ++added;
    }
    add_track(inspection_.track_index(), inspection_.tree());
    return *segments_;
}

/// A ray that hits nothing is drawn about as long as those that hit something.
void ObserverRays::add_track(int track, const RayTree& tree) const {
    const std::span rays = std::span(tree.rays).first(std::min(tree.rays.size(), most_drawn_rays));
    double longest = 0;
    for (const TracedRay& ray : rays)
        if (const glm::dvec3 way = as_point(ray.direction) * double{ray.t.value_or(0)}; is_drawable(way))
            longest = std::max(longest, glm::length(way));
    for (const TracedRay& ray : rays) {
        const glm::dvec3 from = as_point(ray.origin);
        const glm::dvec3 direction = as_point(ray.direction);
        const std::optional<glm::dvec3> limit = watched_vector(ray, "t_max");
        const double open_end = (longest > 0 ? 0.6 * longest : 1) / glm::length(direction);
        const double reach = limit && limit->x < 20 * open_end ? limit->x : open_end;
        Segment segment{track,
                        ray.id,
                        from,
                        from + direction * (ray.t ? *ray.t : reach),
                        color_of(ray),
                        ray.kind == RayKind::Shadow,
                        ray.t.has_value(),
                        !ray.findings.empty(),
                        watched_vector(ray, "normal")};
        if (segment.shadow && ray.t && reach > *ray.t) segment.light = from + direction * reach;
        if (!is_drawable(segment.to)) segment.to = from;
        if (is_drawable(from)) segments_->push_back(segment);
    }
}

bool ObserverRays::is_selected(const Segment& segment) const {
    return segment.track == inspection_.track_index() && segment.ray == inspection_.ray()->id;
}

Box ObserverRays::bounds(bool selected_only) const {
    Box box;
    for (const Segment& segment : segments()) {
        if (selected_only ? !is_selected(segment) : segment.track != inspection_.track_index()) continue;
        box.add(narrow(segment.from));
        box.add(narrow(segment.to));
    }
    return box;
}

const ObserverRays::Segment* ObserverRays::segment_at(QPointF point, const Projector& projector) const {
    const Segment* nearest = nullptr;
    double least = 5;
    for (const Segment& segment : segments()) {
        const std::optional<QLineF> line = line_on_screen(projector, segment.from, segment.to);
        if (!line) continue;
        const double distance =
            distance_to_line(point, *line) + (segment.track == inspection_.track_index() ? 0 : 2);
        if (distance > least) continue;
        least = distance;
        nearest = &segment;
    }
    return nearest;
}

void ObserverRays::paint(QPainter& painter, const Projector& projector, const Sight* sight) const {
    if (segments().empty()) return;
    painter.save();
    painter.setOpacity(inspection_.outdated() ? 0.45 : 1);
    for (const Segment& segment : segments()) {
        if (segment.track == inspection_.track_index()) {
            paint_segment(painter, projector, sight, segment);
        } else if (!segment.shadow) {
            draw_in_depth(painter, projector, sight, segment.from, segment.to,
                          QPen(with_alpha(segment.ink, 80), 1));
        }
    }
    paint_key(painter);
    painter.restore();
}

void ObserverRays::paint_segment(QPainter& painter, const Projector& projector, const Sight* sight,
                                 const Segment& segment) const {
    const auto stroke = [&](const glm::dvec3& from, const glm::dvec3& to, const QColor& ink, double width,
                            Qt::PenStyle style) {
        draw_in_depth(painter, projector, sight, from, to, QPen(ink, width, style, Qt::FlatCap));
    };
    const bool selected = is_selected(segment);
    if (selected) stroke(segment.from, segment.to, with_alpha(colors::active, 170), 6, Qt::SolidLine);
    stroke(segment.from, segment.to, segment.ink, segment.shadow ? 1.3 : 2,
           segment.shadow ? Qt::DashLine : Qt::SolidLine);
    if (segment.light) stroke(segment.to, *segment.light, with_alpha(colors::bad, 150), 1.3, Qt::DotLine);
    if (segment.normal) {
        const glm::dvec3 tip =
            segment.to + glm::normalize(*segment.normal) * 22.0 * projector.pixel_size(segment.to);
        stroke(segment.to, tip, colors::good, 1.5, Qt::SolidLine);
    }
    const std::optional<QPointF> end = projector.project(segment.to);
    if (!end || !projector.frame().contains(*end)) return;
    if (segment.shadow && segment.hits) {
        painter.setPen(QPen(colors::bad, 2));
        painter.drawLine(*end - QPointF(4, 4), *end + QPointF(4, 4));
        painter.drawLine(*end - QPointF(4, -4), *end + QPointF(4, -4));
    } else if (segment.hits) {
        painter.setPen(selected ? QPen(colors::active, 2) : QPen(colors::gap, 1));
        painter.setBrush(segment.ink);
        painter.drawEllipse(*end, 3.5, 3.5);
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colors::bad, 2));
    if (segment.faulty) painter.drawEllipse(*end, 8, 8);
    painter.setPen(colors::active);
    if (selected) painter.drawText(*end + QPointF(10, -8), title_of(*inspection_.ray()));
}

void ObserverRays::paint_key(QPainter& painter) const {
    std::vector<std::pair<QString, QColor>> entries;
    const auto list = [&](const QString& name, const QColor& ink) {
        if (std::ranges::count(entries, std::pair(name, ink)) == 0) entries.emplace_back(name, ink);
    };
    for (const Segment& segment : segments()) {
        if (segment.track != inspection_.track_index()) continue;
        list(kind_of(inspection_.tree().rays[segment.ray]), segment.ink);
        if (segment.shadow && segment.hits) list("blocked", colors::bad);
        if (segment.normal) list("normal", colors::good);
    }
    QPoint pen(10, painter.window().height() - 10);
    for (const auto& [name, ink] : entries) {
        painter.setPen(ink);
        painter.drawText(pen, name);
        pen.ry() -= painter.fontMetrics().height();
    }
}

void draw_outlines(QPainter& painter, const Projector& projector, const raystack::Backdrop& backdrop) {
    painter.setPen(with_alpha(colors::dim, 110));
    painter.setBrush(with_alpha(colors::dim, 22));
    for (const auto& sphere :
         std::span(backdrop.spheres).first(std::min(backdrop.spheres.size(), most_outlined_shapes))) {
        const glm::dvec3 centre(sphere[0], sphere[1], sphere[2]);
        const std::optional<QPointF> point = projector.project(centre);
        const double reach = std::abs(sphere[3]) / projector.pixel_size(centre);
        if (point && reach < projector.frame().height()) painter.drawEllipse(*point, reach, reach);
    }
    for (const auto& corners :
         std::span(backdrop.triangles).first(std::min(backdrop.triangles.size(), most_outlined_shapes))) {
        for (std::size_t corner = 0; corner < corners.size(); ++corner)
            if (const auto edge = line_on_screen(projector, as_point(corners.at(corner)),
                                                 as_point(corners.at((corner + 1) % 3))))
                painter.drawLine(*edge);
    }
}

} // namespace raystack::gui
