#include "find/frame_marks.h"

#include "style/text.h"
#include "views/overlays.h"

#include <QPainter>

#include <cmath>

namespace raystack::gui {

namespace {

constexpr int legend_width = 250;
constexpr int legend_margin = 8;

QColor as_colour(const Srgb8& rgb) {
    return {rgb[0], rgb[1], rgb[2]};
}

void draw_scale(QPainter& painter, const QRect& area, const Layers& layers) {
    const Layers::Painted& painted = *layers.painted();
    constexpr int bar_height = 10;
    const Legend& legend = painted.legend;
    const int bars = painted.layer->components;
    for (int x = 0; x < area.width(); ++x) {
        const float position = static_cast<float>(x) / static_cast<float>(area.width() - 1);
        for (int bar = 0; bar < bars; ++bar) {
            Float3 value{legend.low, legend.low, legend.low};
            value.at(bar) = legend.value_at(position);
            painter.fillRect(QRectF(area.left() + x, area.top() + 1.0 * bar * bar_height / bars, 1,
                                    1.0 * bar_height / bars),
                             as_colour(colour_of(value, bars, legend)));
        }
    }
    const QRect labels = area.adjusted(0, bar_height + 1, 0, 0);
    constexpr std::array alignments{Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight};
    for (int tick = 0; tick < 3; ++tick) {
        const float value = legend.value_at(static_cast<float>(tick) / 2);
        const bool whole = std::abs(value) >= 100 && std::abs(value) < 1e6F;
        const QString number = QString::number(value, whole ? 'f' : 'g', whole ? 0 : 3);
        painter.drawText(labels, alignments.at(tick), layers.map() ? layers.map()->ticks.at(tick) : number);
    }
}

void draw_names(QPainter& painter, const QRect& area, const std::vector<std::string>& labels, int rows) {
    const int line = painter.fontMetrics().height();
    const int listed = std::ssize(labels) > 2L * rows ? 2 * rows - 1 : static_cast<int>(labels.size());
    for (int i = 0; i <= listed && i < std::ssize(labels); ++i) {
        const QRect cell(area.left() + i % 2 * area.width() / 2, area.top() + i / 2 * line, area.width() / 2,
                         line);
        if (i < listed)
            painter.fillRect(cell.left(), cell.center().y() - 4, 9, 9, as_colour(colour_of_label(labels[i])));
        const QString text =
            i < listed ? shown_text(labels[i]) : QString("and %1 more").arg(std::ssize(labels) - listed);
        painter.drawText(cell.adjusted(13, 0, 0, 0), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, cell.width() - 16));
    }
}

} // namespace

void FindingMarks::set(const std::vector<Finding>& findings, QSize picture,
                       const std::function<Pixel(Pixel)>& place) {
    constexpr std::size_t most_ringed = 40;
    mask_ = {};
    ringed_.clear();
    for (const Finding& finding : findings) {
        for (const Pixel own : finding.pixels) {
            const Pixel pixel = place(own);
            if (!QRect({}, picture).contains(pixel.x, pixel.y)) continue;
            if (mask_.isNull()) {
                mask_ = QImage(picture, QImage::Format_ARGB32_Premultiplied);
                mask_.fill(Qt::transparent);
            }
            mask_.setPixelColor(pixel.x, pixel.y, QColor(255, 40, 40, 150));
            if (finding.pixels.size() <= most_ringed) ringed_.push_back(pixel);
        }
    }
}

void FindingMarks::paint(QPainter& painter, const Viewport& viewport) const {
    if (mask_.isNull()) return;
    const QRect pixels = viewport.visible_pixels();
    painter.setRenderHint(QPainter::SmoothPixmapTransform, viewport.scale() < 1);
    painter.drawImage(viewport.rect_of(pixels), mask_, pixels);
    for (const Pixel pixel : ringed_) draw_ring(painter, viewport.rect_of(pixel), colors::bad);
}

void draw_ring(QPainter& painter, const QRectF& pixel, const QColor& ink) {
    const double radius = std::max(pixel.width() * 0.75 + 2, 6.0);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(with_alpha(Qt::black, 150), 3), QPen(ink, 1.4)}) {
        painter.setPen(pen);
        painter.drawEllipse(pixel.center(), radius, radius);
    }
}

void draw_legend(QPainter& painter, const QRect& view, const Layers& layers, bool advised) {
    constexpr int most_rows = 4;
    if (!layers.is_open()) return;
    const QFontMetrics metrics = painter.fontMetrics();
    const int width = std::min(legend_width, view.width() - 4 * legend_margin);
    const bool has_scale = layers.notice().isEmpty() && layers.painted();
    const std::vector<std::string> labels =
        has_scale ? layers.painted()->layer->labels : std::vector<std::string>();
    const int rows = std::min((static_cast<int>(labels.size()) + 1) / 2, most_rows);
    int height = metrics.boundingRect(0, 0, width, 0, Qt::TextWordWrap, layers.notice()).height();
    if (has_scale) height = labels.empty() ? metrics.height() + 11 : rows * metrics.height();

    const int bottom =
        view.bottom() - (advised && view.width() < 3 * legend_width + 100 ? 44 : 2 * legend_margin);
    const QRect body(view.right() - 2 * legend_margin - width, bottom - height, width, height);
    const QRect title(body.left(), body.top() - metrics.height() - 3, width, metrics.height());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(with_alpha(colors::gap, 225));
    painter.drawRoundedRect(title.united(body).adjusted(-legend_margin, -5, legend_margin, 5), 5, 5);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(colors::text);
    painter.drawText(title, metrics.elidedText(layers.title(), Qt::ElideRight, width));
    painter.setPen(colors::dim);
    if (!has_scale)
        painter.drawText(body, Qt::TextWordWrap, layers.notice());
    else if (labels.empty())
        draw_scale(painter, body, layers);
    else
        draw_names(painter, body, labels, rows);
}

} // namespace raystack::gui
