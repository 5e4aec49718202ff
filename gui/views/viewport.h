#pragma once

#include "capture/capture.h"

#include <QRectF>

#include <limits>

class QWheelEvent;

namespace raystack::gui {

/// How much a turn of the wheel magnifies.
double wheel_zoom(const QWheelEvent& event);

/// Where an image lies in a view. It keeps the image fitted until it is zoomed or panned.
class Viewport {
public:
    static constexpr double largest_scale = 128;

    void set_view_size(QSize size) { view_ = size; }

    /// A change of size fits the image again.
    void set_image_size(QSize size);

    /// A fitted image is no larger than this scale, and keeps this far from the view's edges.
    void limit_fit(double scale, double margin) {
        largest_fit_ = scale;
        margin_ = margin;
    }

    /// The same view at another scale, with that pixel's middle at `point`.
    Viewport magnified(Pixel pixel, double scale, QPointF point) const;

    void fit() { placed_.reset(); }

    /// The image point under `anchor` stays there.
    void zoom_to(double scale, QPointF anchor);
    void pan(QPointF offset);

    /// Pans just enough to bring the pixel into view.
    void reveal(Pixel pixel);

    /// View pixels for each of the image's.
    double scale() const { return placement().scale; }
    QRectF image_rect() const;
    QRectF rect_of(Pixel pixel) const;
    QRectF rect_of(const QRect& pixels) const;
    std::optional<Pixel> pixel_at(QPointF point) const;

    /// The pixels of which some part is in view.
    QRect visible_pixels() const;

private:
    struct Placement {
        double scale = 1;
        QPointF centre; ///< the image point at the middle of the view
    };

    Placement fitted() const;
    Placement placement() const { return placed_.value_or(fitted()); }
    QPointF to_image(QPointF point) const;
    void place(double scale, QPointF centre);

    QSizeF view_;
    double largest_fit_ = std::numeric_limits<double>::infinity();
    double margin_ = 0;
    QSizeF image_{0, 0};
    std::optional<Placement> placed_;
};

} // namespace raystack::gui
