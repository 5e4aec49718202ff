// What is painted over a picture.
#pragma once

#include "model/launch_grid.h"
#include "style/theme.h"
#include "views/viewport.h"

class QPainter;

namespace raystack::gui {

/// A line of text on a dark plate, in the painter's font, aligned within `area`.
void draw_caption(QPainter& painter, const QRect& area, Qt::Alignment alignment, const QString& text,
                  const QColor& ink = colors::text);

/// Says why a view is empty.
void draw_placeholder(QPainter& painter, const QRect& area, const QString& text);

/// A dashed rectangle that shows against any colour.
void draw_box(QPainter& painter, const QRectF& box, const QColor& ink);

/// Darkens the part of `area` that is outside `frame`.
void draw_surround(QPainter& painter, const QRect& area, const QRectF& frame);

/// Frames a pixel without covering it, in a way that shows against any colour.
void draw_marker(QPainter& painter, const QRectF& pixel);

/// A numbered balloon that points at the pixel.
void draw_pin(QPainter& painter, const QRectF& pixel, int number, const QColor& ink);

/// Lines between the pixels, once they are large enough to be told apart.
void draw_pixel_grid(QPainter& painter, const Viewport& viewport);

/// Parts the blocks of a launch, and numbers the blocks or the threads where there is room.
void draw_launch_grid(QPainter& painter, const Viewport& viewport, const LaunchGrid& grid);

} // namespace raystack::gui
