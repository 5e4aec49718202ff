#pragma once

#include "compile/asset_cache.h"

namespace raystack {

/// The image of EnvironmentType::Sky: a soft daylight gradient with a veiled sun.
const TextureAsset& default_sky();

ResidentSky make_sky(Memory& memory, const TextureAsset& asset);

} // namespace raystack
