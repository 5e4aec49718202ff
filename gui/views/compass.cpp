#include "views/compass.h"

#include "style/theme.h"

#include <QPainter>

#include <algorithm>

namespace raystack::gui {
namespace {

constexpr double arm = 28;
constexpr double ball = 8;
constexpr double radius = arm + ball + 2;

} // namespace

Compass::Compass(const Projector& projector, const QRect& view)
    : centre_(view.right() - radius - 6, view.top() + radius + 6) {
    const glm::dmat3& camera = projector.axes();
    for (int axis = 0; axis < 3; ++axis)
        for (const double sign : {1.0, -1.0})
            ends_.push_back({axis, sign > 0,
                             centre_ + sign * arm * QPointF(camera[0][axis], -camera[1][axis]),
                             sign * camera[2][axis]});
    std::ranges::sort(ends_, {}, &End::nearness);
}

bool Compass::contains(QPointF point) const {
    return QLineF(centre_, point).length() <= radius;
}

const Compass::End* Compass::end_at(QPointF point) const {
    const End* nearest = nullptr;
    for (const End& end : ends_)
        if (QLineF(end.position, point).length() <= ball + 1) nearest = &end;
    return nearest;
}

void Compass::paint(QPainter& painter, std::optional<QPointF> pointer) const {
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(pointer && contains(*pointer) ? with_alpha(colors::dim, 90)
                                                   : with_alpha(colors::gap, 90));
    painter.drawEllipse(centre_, radius, radius);
    QFont font = bold_font();
    font.setPixelSize(10);
    painter.setFont(font);
    for (const End& end : ends_) {
        const QColor color = colors::axes.at(end.axis).darker(qRound(118 - 18 * end.nearness));
        const bool hovered = pointer && end_at(*pointer) == &end;
        painter.setPen(QPen(color, 2));
        if (end.positive) painter.drawLine(centre_, end.position);
        painter.setPen(QPen(hovered ? colors::text : color, 1.2));
        painter.setBrush(end.positive ? color : color.darker(240));
        painter.drawEllipse(end.position, ball, ball);
        painter.setPen(colors::gap);
        if (end.positive)
            painter.drawText(QRectF(end.position - QPointF(ball, ball), QSizeF(2 * ball, 2 * ball)),
                             Qt::AlignCenter, QChar('X' + end.axis));
    }
    painter.restore();
}

} // namespace raystack::gui
