// How every panel words a ray.
#pragma once

#include "analysis/ray_tree.h"

#include <QColor>
#include <QString>

namespace raystack::gui {

/// Its kind; for a program that gave none, "ray" or "bounce".
QString kind_of(const TracedRay& ray);
QColor color_of(const TracedRay& ray);

/// "#3 refract".
QString title_of(const TracedRay& ray);

/// The object that it hit; or "nothing", or for a shadow ray "reaches the light".
QString target_of(const TracedRay& ray);

/// Why the path ends at it, or for a shadow ray whether it was blocked. Empty if the path goes on.
QString ending_of(const TracedRay& ray);

/// All that, exactly, with its findings.
QString tooltip_of(const TracedRay& ray);

} // namespace raystack::gui
