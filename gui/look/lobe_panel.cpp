#include "look/lobe_panel.h"

#include "panels/ray_text.h"
#include "style/text.h"
#include "style/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QVBoxLayout>
#include <QtMath>

#include <algorithm>

namespace raystack::gui {
namespace {

constexpr int key_width = 210;

QString degrees_text(double angle) {
    return QString::number(qRadiansToDegrees(std::abs(angle)), 'f', 1) + "°";
}

void draw_arrow(QPainter& painter, const QLineF& line, const QPen& pen) {
    painter.setPen(pen);
    painter.drawLine(line);
    const auto barb = [&](double turn) { return line.p2() + QLineF::fromPolar(9, line.angle() + turn).p2(); };
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    painter.drawPolygon(QPolygonF({line.p2(), barb(158), barb(-158)}));
}

} // namespace

LobeView::LobeView() {
    setMinimumSize(300, 110);
    setToolTip(plain_tooltip("The BSDF times the cosine, in the plane of the normal and the arriving ray.\n"
                             "The radius goes by the square root. A ray keeps its angle to the normal.\n"
                             "Click a ray to select it."));
}

void LobeView::show_lobe(Lobe lobe, int selected_ray) {
    lobe_ = std::move(lobe);
    selected_ray_ = selected_ray;
    peak_ = std::max(std::ranges::max(lobe_.value), std::ranges::max(lobe_.pdf));
    const auto is_below = [](double angle) { return std::abs(angle) > M_PI_2 + 0.01; };
    two_sided_ = std::ranges::any_of(lobe_.spokes, is_below, &Lobe::Spoke::angle) ||
                 std::ranges::any_of(lobe_.mirrors, is_below, &std::pair<double, double>::first);
    for (int index = 0; index < Lobe::angles; ++index)
        two_sided_ = two_sided_ || (lobe_.value[index] > 0 && is_below(Lobe::angle_at(index)));
    update();
}

QPointF LobeView::position_of(double angle, double reach) const {
    const QRectF area = QRectF(rect()).adjusted(key_width + 6, 20, -12, -14);
    const double radius = std::min(area.width() / 2, area.height() / (two_sided_ ? 2 : 1));
    const QPointF centre = area.center() + QPointF(0, two_sided_ ? 0 : radius / 2);
    return centre + QPointF(std::sin(angle), -std::cos(angle)) * radius * reach;
}

void LobeView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colors::base);
    painter.setRenderHint(QPainter::Antialiasing);
    draw_grid(painter);
    painter.setPen(QPen(colors::accent.lighter(135), 1.5));
    painter.setBrush(with_alpha(colors::accent, 90));
    draw_curve(painter, lobe_.value);
    painter.setPen(QPen(colors::dim, 1, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    draw_curve(painter, lobe_.pdf);

    const QPointF centre = position_of(0, 0);
    painter.setPen(QPen(with_alpha(colors::accent.lighter(135), 170), 7, Qt::SolidLine, Qt::RoundCap));
    for (const auto& [angle, share] : lobe_.mirrors)
        painter.drawLine(centre, position_of(angle, std::sqrt(std::min(share, 1.0))));
    draw_arrow(painter, {position_of(lobe_.arrival, 1), centre}, QPen(colors::text, 1.5));
    for (const Lobe::Spoke& spoke : lobe_.spokes) {
        draw_arrow(painter, {centre, position_of(spoke.angle, 1)},
                   QPen(color_of(spoke.kind), spoke.ray == selected_ray_ ? 3 : 1.5,
                        spoke.kind == RayKind::Shadow ? Qt::DotLine : Qt::SolidLine));
    }
    draw_key(painter);
}

void LobeView::draw_grid(QPainter& painter) const {
    const QPointF centre = position_of(0, 0);
    painter.setPen(colors::header);
    for (const double reach : {1.0 / 3, 2.0 / 3, 1.0}) {
        const double radius = centre.y() - position_of(0, reach).y();
        painter.drawArc(QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius), 0,
                        16 * (two_sided_ ? 360 : 180));
    }
    for (int degrees = -180; degrees < 180; degrees += 30)
        if (two_sided_ || std::abs(degrees) < 90)
            painter.drawLine(centre, position_of(qDegreesToRadians(degrees), 1));
    painter.setPen(QPen(colors::faint, 2));
    painter.drawLine(position_of(-M_PI_2, 1.04), position_of(M_PI_2, 1.04));
    painter.drawText(QRectF(position_of(0, 1) - QPointF(40, 18), QSizeF(80, 16)), Qt::AlignCenter, "normal");
}

void LobeView::draw_curve(QPainter& painter, const std::vector<double>& values) const {
    if (!(peak_ > 0)) return;
    QPolygonF curve;
    for (int index = 0; const double value : values)
        curve << position_of(Lobe::angle_at(index++), value > 0 ? std::sqrt(value / peak_) : 0);
    painter.drawPolygon(curve);
}

void LobeView::draw_key(QPainter& painter) const {
    QRect line(10, 8, key_width - 10, fontMetrics().height() + 3);
    const auto write = [&](const QString& text, const QColor& ink) {
        painter.setPen(ink);
        painter.drawText(line, Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, line.width()));
        line.translate(0, line.height());
    };
    painter.setFont(bold_font());
    write(shown_text(lobe_.material), colors::text);
    painter.setFont(font());
    write("arrives at " + degrees_text(lobe_.arrival), colors::text);
    const QColor ink = colors::accent.lighter(160);
    if (peak_ > 0) {
        write(QString("BSDF × cos, up to %1").arg(std::ranges::max(lobe_.value), 0, 'g', 3), ink);
        write(QString("pdf (dashed), up to %1").arg(std::ranges::max(lobe_.pdf), 0, 'g', 3), colors::dim);
    }
    for (const auto& [angle, share] : lobe_.mirrors)
        write(QString(std::abs(angle) > M_PI_2 ? "clear refraction, weight %1" : "mirror, weight %1")
                  .arg(share, 0, 'g', 3),
              ink);
    line.translate(0, 4);
    for (const Lobe::Spoke& spoke : lobe_.spokes) {
        const QString aside = spoke.off_plane > 0.01
                                  ? QString(", %1° aside").arg(qRound(qRadiansToDegrees(spoke.off_plane)))
                                  : "";
        write(QString("#%1 %2 %3%4")
                  .arg(spoke.ray)
                  .arg(shown_text(name_of(spoke.kind)), degrees_text(spoke.angle), aside),
              color_of(spoke.kind));
    }
}

void LobeView::mousePressEvent(QMouseEvent* event) {
    const QPointF offset = event->position() - position_of(0, 0);
    const auto gap = [angle = std::atan2(offset.x(), -offset.y())](const Lobe::Spoke& spoke) {
        return std::abs(std::remainder(spoke.angle - angle, 2 * M_PI));
    };
    const auto nearest = std::ranges::min_element(lobe_.spokes, {}, gap);
    if (event->button() == Qt::LeftButton && nearest != lobe_.spokes.end() && gap(*nearest) < 0.12)
        emit ray_clicked(nearest->ray);
}

LobePanel::LobePanel(Session& session)
    : Panel(session.inspection(), Needs::Ray,
            "Click a pixel to see how the surface at each of its hits scatters light.") {
    auto* view = new LobeView;
    auto* column = new QVBoxLayout(content());
    column->setContentsMargins({});
    column->addWidget(view);
    connect(view, &LobeView::ray_clicked, &inspection(), &Inspection::select_ray);
    refresh_with([this, view, &session](Change) -> QString {
        const RayTree& tree = inspection().tree();
        const TracedRay& ray = tree.rays[bounce_of(tree, inspection().ray()->id)];
        if (!ray.t) return title_of(ray) + " hits nothing, so there is no surface to plot.";
        std::optional<Lobe> lobe = lobe_at(tree, ray.id, session.shown().get());
        if (!lobe) {
            return "The lobe needs these watched at the hit, and finite: normal, geometric_normal, front, "
                   "base_color, "
                   "metallic, roughness, specular, transmission and ior.";
        }
        view->show_lobe(std::move(*lobe), inspection().ray()->id);
        return {};
    });
}

} // namespace raystack::gui
