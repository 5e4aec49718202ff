// The 3D view's picture: the clay scene standing on a grid.
#pragma once

#include "render/sight.h"
#include "tools/projector.h"

namespace raystack::gui {

/// Fills `area`. The sight may be null, and lies in the projector's frame.
void draw_backdrop(QPainter& painter, const QRect& area, const Projector& projector, const Sight* sight,
                   bool with_grid);

} // namespace raystack::gui
