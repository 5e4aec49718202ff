// An item's asset follows from its source: a file and an index, or a shape and its segments.
#pragma once

#include "edit/delta.h"

namespace raystack {

/// Where an edit gave an item another source and left it the old asset, takes that asset away, in `scene` and
/// in `delta`, which leads to it. A built-in shape that lacks its triangles gets them, unless that is slow.
/// What is left without an asset is for a loader to fill.
void retire_stale_assets(Scene& scene, SceneDelta& delta);

} // namespace raystack
