// What the Render view draws for the tools that look over the frame.
#pragma once

#include "find/frame_scan.h"
#include "find/layers.h"
#include "views/viewport.h"

class QPainter;

namespace raystack::gui {

/// Tints the pixels that have findings. Where they are few it rings them too, or they would be lost.
class FindingMarks {
public:
    /// `place` turns a finding's pixel into the picture's.
    void set(const std::vector<Finding>& findings, QSize picture, const std::function<Pixel(Pixel)>& place);
    void paint(QPainter& painter, const Viewport& viewport) const;

private:
    QImage mask_;
    std::vector<Pixel> ringed_;
};

void draw_ring(QPainter& painter, const QRectF& pixel, const QColor& ink);

/// The layer's title and its scale, or its notice, at the bottom right of the view. It stays clear of a line
/// of advice there, if the view is `advised`.
void draw_legend(QPainter& painter, const QRect& view, const Layers& layers, bool advised);

} // namespace raystack::gui
