#include "views/viewport.h"

#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace raystack::gui {
namespace {

QPointF middle(QSizeF size) {
    return {size.width() / 2, size.height() / 2};
}

} // namespace

double wheel_zoom(const QWheelEvent& event) {
    constexpr double notches_per_doubling = 3;
    const double notches = event.angleDelta().y() / double{QWheelEvent::DefaultDeltasPerStep};
    return std::exp2(notches / notches_per_doubling);
}

void Viewport::set_image_size(QSize size) {
    if (image_ != size) fit();
    image_ = size;
}

void Viewport::zoom_to(double scale, QPointF anchor) {
    scale = std::clamp(scale, std::min(fitted().scale / 4, 1.0), std::max(fitted().scale, largest_scale));
    place(scale, to_image(anchor) - (anchor - middle(view_)) / scale);
}

Viewport Viewport::magnified(Pixel pixel, double scale, QPointF point) const {
    Viewport lens = *this;
    lens.placed_ = {scale, QPointF(pixel.x + 0.5, pixel.y + 0.5) - (point - middle(view_)) / scale};
    return lens;
}

void Viewport::pan(QPointF offset) {
    place(scale(), placement().centre - offset / scale());
}

void Viewport::reveal(Pixel pixel) {
    const QRectF rect = rect_of(pixel);
    const auto shortfall = [](double low, double high, double extent) {
        return low < 0 ? -low : std::min(extent - high, 0.0);
    };
    const QPointF offset(shortfall(rect.left(), rect.right(), view_.width()),
                         shortfall(rect.top(), rect.bottom(), view_.height()));
    if (placed_) pan(offset);
}

QRectF Viewport::image_rect() const {
    return {middle(view_) - placement().centre * scale(), image_ * scale()};
}

QRectF Viewport::rect_of(Pixel pixel) const {
    return rect_of(QRect(pixel.x, pixel.y, 1, 1));
}

QRectF Viewport::rect_of(const QRect& pixels) const {
    return {image_rect().topLeft() + QPointF(pixels.topLeft()) * scale(), QSizeF(pixels.size()) * scale()};
}

std::optional<Pixel> Viewport::pixel_at(QPointF point) const {
    const QPointF at = to_image(point);
    if (at.x() < 0 || at.y() < 0 || at.x() >= image_.width() || at.y() >= image_.height())
        return std::nullopt;
    return Pixel{static_cast<int>(at.x()), static_cast<int>(at.y())};
}

QRect Viewport::visible_pixels() const {
    return (QRectF(to_image({0, 0}), view_ / scale()) & QRectF({0, 0}, image_)).toAlignedRect();
}

Viewport::Placement Viewport::fitted() const {
    if (image_.isEmpty() || view_.isEmpty()) return {};
    const QSizeF room = (view_ - QSizeF(2, 2) * margin_).expandedTo({1, 1});
    return {std::min({room.width() / image_.width(), room.height() / image_.height(), largest_fit_}),
            middle(image_)};
}

QPointF Viewport::to_image(QPointF point) const {
    return (point - image_rect().topLeft()) / scale();
}

/// The middle of the view stays on the image, which therefore cannot be lost.
void Viewport::place(double scale, QPointF centre) {
    placed_ = {scale,
               {std::clamp(centre.x(), 0.0, image_.width()), std::clamp(centre.y(), 0.0, image_.height())}};
}

} // namespace raystack::gui
