#include "style/swatch.h"

#include "style/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace raystack::gui {

QColor shown_color(const Float3& linear, const Look& look) {
    const Image pixel{1, 1, {{linear[0], linear[1], linear[2]}}};
    const std::vector<std::uint8_t> bytes = to_display(pixel, look.exposure, look.tone_map);
    return {bytes[0], bytes[1], bytes[2]};
}

QColor shown_color(const Float3& linear) {
    const float peak = std::ranges::max(linear);
    return shown_color(linear, {.exposure = peak > 1 && std::isfinite(peak) ? -std::log2(peak) : 0});
}

QIcon swatch(const QColor& color, int size) {
    constexpr int oversampling = 2;
    QPixmap pixmap(oversampling * size, oversampling * size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(oversampling, oversampling);
    painter.setPen(colors::faint);
    painter.setBrush(color);
    painter.drawRoundedRect(QRectF(0.5, 0.5, size - 1, size - 1), size / 6.0, size / 6.0);
    painter.end();

    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

} // namespace raystack::gui
