// An item's asset follows from its source: a file and an index, or a shape and its segments.
#pragma once

#include "scene/scene.h"

namespace raystack {

/// Where an edit gave an item another source and left it the old asset, takes that asset away. A new or
/// changed built-in shape gets its triangles, unless that is slow. What is left without an asset is for a
/// loader to fill.
void retire_stale_assets(const Scene& before, Scene& after);

} // namespace raystack
