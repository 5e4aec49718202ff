#include "views/overlays.h"

#include <QPainter>
#include <QPainterPath>
#include <QStyle>

namespace raystack::gui {

void draw_caption(QPainter& painter, const QRect& area, Qt::Alignment alignment, const QString& text,
                  const QColor& ink) {
    constexpr int margin = 10;
    constexpr QSize padding(20, 10);
    const QRect inside = area.adjusted(margin, margin, -margin, -margin);
    const QFontMetrics metrics = painter.fontMetrics();
    const QString line = metrics.elidedText(text, Qt::ElideRight, inside.width() - padding.width());
    const QRect plate = QStyle::alignedRect(Qt::LeftToRight, alignment,
                                            metrics.size(Qt::TextSingleLine, line) + padding, inside);
    painter.setPen(Qt::NoPen);
    painter.setBrush(with_alpha(colors::gap, 215));
    painter.drawRoundedRect(plate, 5, 5);
    painter.setPen(ink);
    painter.drawText(plate, Qt::AlignCenter, line);
}

void draw_placeholder(QPainter& painter, const QRect& area, const QString& text) {
    painter.setPen(colors::dim);
    painter.drawText(area.adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
}

void draw_box(QPainter& painter, const QRectF& box, const QColor& ink) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(Qt::black, 0), QPen(ink, 0, Qt::DashLine)}) {
        painter.setPen(pen);
        painter.drawRect(box);
    }
    painter.restore();
}

void draw_surround(QPainter& painter, const QRect& area, const QRectF& frame) {
    for (const QRect& part : QRegion(area) - frame.toRect())
        painter.fillRect(part, with_alpha(Qt::black, 120));
    draw_box(painter, frame.toRect(), colors::dim);
}

void draw_marker(QPainter& painter, const QRectF& pixel) {
    const double reach = qMax(pixel.width() / 2 + 1, 5.0);
    const QPointF centre = pixel.center();
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(with_alpha(Qt::black, 190), 4), QPen(colors::active, 2)}) {
        painter.setPen(pen);
        painter.drawRect(QRectF(centre - QPointF(reach, reach), centre + QPointF(reach, reach)));
        for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)})
            painter.drawLine(centre + way * (reach + 5), centre + way * (reach + 12));
    }
}

void draw_pin(QPainter& painter, const QRectF& pixel, int number, const QColor& ink) {
    constexpr double size = 16;
    const QPointF tip = pixel.topRight();
    const QRectF balloon(tip + QPointF(0, -size), QSizeF(size, size));
    QPainterPath round, corner;
    round.addEllipse(balloon);
    corner.addRect(QRectF(tip, balloon.center()).normalized());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colors::gap, 1.2));
    painter.setBrush(ink);
    painter.drawPath(round.united(corner));
    QFont font = bold_font();
    font.setPixelSize(10);
    painter.setFont(font);
    painter.drawText(balloon, Qt::AlignCenter, QString::number(number));
    painter.restore();
}

void draw_pixel_grid(QPainter& painter, const Viewport& viewport) {
    constexpr double smallest_scale = 16;
    if (viewport.scale() < smallest_scale) return;
    const QRect pixels = viewport.visible_pixels();
    const QRectF area = viewport.rect_of(pixels);
    painter.setPen(with_alpha(Qt::black, 50));
    for (int column = 1; column < pixels.width(); ++column) {
        const double x = area.left() + column * viewport.scale();
        painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    }
    for (int row = 1; row < pixels.height(); ++row) {
        const double y = area.top() + row * viewport.scale();
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
    }
}

void draw_launch_grid(QPainter& painter, const Viewport& viewport, const LaunchGrid& grid) {
    constexpr double smallest_block = 6, room_for_number = 30, room_for_name = 72;
    const QSize cell = grid.block_size();
    const QSizeF shown = QSizeF(cell) * viewport.scale();
    if (std::min(shown.width(), shown.height()) < smallest_block) return;
    const QRect pixels = viewport.visible_pixels();
    const bool numbers_threads = viewport.scale() >= room_for_number;
    painter.save();
    painter.setBrush(Qt::NoBrush);
    for (int y = pixels.top() / cell.height() * cell.height(); y <= pixels.bottom(); y += cell.height()) {
        for (int x = pixels.left() / cell.width() * cell.width(); x <= pixels.right(); x += cell.width()) {
            const std::optional<LaunchGrid::Place> place = grid.place_at({x, y});
            if (!place) continue;
            const QRectF box = viewport.rect_of(QRect(QPoint(x, y), cell));
            painter.setPen(QPen(colors::canvas, 2));
            painter.drawRect(box);
            painter.setPen(with_alpha(colors::text, 170));
            if (!numbers_threads && shown.width() >= room_for_name &&
                shown.height() >= painter.fontMetrics().height())
                painter.drawText(box, Qt::AlignCenter, QString("block %1").arg(place->block));
        }
    }
    for (int y = pixels.top(); numbers_threads && y <= pixels.bottom(); ++y) {
        for (int x = pixels.left(); x <= pixels.right(); ++x)
            if (const std::optional<LaunchGrid::Place> place = grid.place_at({x, y}))
                painter.drawText(viewport.rect_of(Pixel{x, y}), Qt::AlignCenter,
                                 QString::number(place->thread));
    }
    painter.restore();
}

} // namespace raystack::gui
