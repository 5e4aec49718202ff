#pragma once

#include "image/rect.h"
#include "scene/scene.h"

namespace raystack {

/// The pixels that are rendered: at least one. The corners may be in either order, and each goes to the
/// nearest corner of a pixel.
Rect region_of(const Settings& settings);

/// The inverse, for pixels inside the image.
void set_region(Settings& settings, Rect pixels);

/// Whether the corners are other than their defaults, which take in the whole image.
bool has_region(const Settings& settings);
void clear_region(Settings& settings);

} // namespace raystack
