// The 3D view's picture: the clay scene standing on a grid.
#pragma once

#include "render/sight.h"
#include "tools/projector.h"

#include <QImage>

namespace raystack::gui {

/// For a view that shows the viewpoint's whole height, about its middle.
Projector projector_for(const Viewpoint& viewpoint, QSize view);

/// For a view of that size. Any thread may call it.
QImage draw_clay(const Sight& sight, QSize view, double pixel_ratio, bool with_grid);

} // namespace raystack::gui
