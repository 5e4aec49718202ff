#include "fields/color_picker.h"

#include "style/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

float encoded(float linear) {
    return std::min(linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F,
                    1.0F);
}

/// To four decimals, which is finer than the picker's pixels.
float decoded(float srgb) {
    const float linear = srgb <= 0.04045F ? srgb / 12.92F : std::pow((srgb + 0.055F) / 1.055F, 2.4F);
    return std::round(linear * 1e4F) / 1e4F;
}

float fraction(double part, double whole) {
    return static_cast<float>(std::clamp(part / whole, 0.0, 1.0));
}

void draw_handle(QPainter& painter, const QRectF& area, double across, double down) {
    const QPointF centre = area.topLeft() + QPointF(across * area.width(), down * area.height());
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(Qt::black, 3));
    painter.drawEllipse(centre, 5, 5);
    painter.setPen(QPen(Qt::white, 1.5));
    painter.drawEllipse(centre, 5, 5);
}

} // namespace

ColorPicker::ColorPicker(Color linear, QWidget* parent)
    : QFrame(parent, Qt::Popup), gain_(std::max({linear.x, linear.y, linear.z, 1.0F})) {
    QColor::fromRgbF(encoded(linear.x / gain_), encoded(linear.y / gain_), encoded(linear.z / gain_))
        .getHsvF(&hue_, &saturation_, &value_);
    hue_ = std::max(hue_, 0.0F); // grey has none
    setObjectName("popup");
    setAttribute(Qt::WA_NoMousePropagation);
    setFixedSize(square.right() + 9, strip.bottom() + 28);
}

void ColorPicker::cancel() {
    kept_ = false;
    close();
}

bool ColorPicker::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) return QFrame::event(event);
    event->accept();
    return true;
}

void ColorPicker::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const auto fill = [&](const QRect& area, QPoint end, const QList<QColor>& stops) {
        QLinearGradient gradient(area.topLeft(), end);
        for (int i = 0; i < stops.size(); ++i)
            gradient.setColorAt(i / static_cast<double>(stops.size() - 1), stops[i]);
        painter.fillRect(area, gradient);
    };
    fill(square, square.topRight(), {Qt::white, QColor::fromHsvF(hue_, 1, 1)});
    fill(square, square.bottomLeft(), {QColor(0, 0, 0, 0), Qt::black});
    fill(strip, strip.topRight(), {Qt::red, Qt::yellow, Qt::green, Qt::cyan, Qt::blue, Qt::magenta, Qt::red});

    const QRect footer(strip.left(), strip.bottom() + 4, strip.width(), 20);
    painter.setPen(colors::dim);
    painter.drawText(footer, Qt::AlignVCenter,
                     shown().name() + (gain_ > 1 ? " × " + QString::number(gain_, 'g', 3) : ""));
    painter.drawText(footer, Qt::AlignVCenter | Qt::AlignRight, "Esc cancels");
    painter.setRenderHint(QPainter::Antialiasing);
    draw_handle(painter, square, saturation_, 1 - value_);
    draw_handle(painter, strip, hue_, 0.5);
}

void ColorPicker::mousePressEvent(QMouseEvent* event) {
    if (!rect().contains(event->pos())) {
        close();
    } else if (event->button() == Qt::RightButton) {
        cancel();
    } else {
        for (const QRect& area : {square, strip})
            if (area.adjusted(-4, -4, 4, 4).contains(event->pos())) dragged_ = area;
        mouseMoveEvent(event);
    }
}

void ColorPicker::mouseMoveEvent(QMouseEvent* event) {
    if (dragged_.isNull()) return;
    const QPointF offset = event->position() - dragged_.topLeft();
    (dragged_ == strip ? hue_ : saturation_) = fraction(offset.x(), dragged_.width());
    if (dragged_ == square) value_ = 1 - fraction(offset.y(), dragged_.height());
    update();
    const QColor color = shown();
    emit moved(
        {gain_ * decoded(color.redF()), gain_ * decoded(color.greenF()), gain_ * decoded(color.blueF())});
}

void ColorPicker::mouseReleaseEvent(QMouseEvent* /*event*/) {
    dragged_ = {};
}

void ColorPicker::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) cancel();
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) close();
}

void ColorPicker::hideEvent(QHideEvent* /*event*/) {
    emit ended(kept_);
}

} // namespace raystack::gui
