// What is painted over a picture.
#pragma once

#include "views/viewport.h"

class QPainter;

namespace raystack::gui {

/// A line of text on a dark plate, in the painter's font, aligned within `area`.
void draw_caption(QPainter& painter, const QRect& area, Qt::Alignment alignment, const QString& text);

/// Frames a pixel without covering it, in a way that shows against any colour.
void draw_marker(QPainter& painter, const QRectF& pixel);

/// Lines between the pixels, once they are large enough to be told apart.
void draw_pixel_grid(QPainter& painter, const Viewport& viewport);

} // namespace raystack::gui
