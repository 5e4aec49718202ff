// PLY is read here because Assimp keeps one triangle of each strip, merges the UVs of faces that share a
// vertex, and drops the colours of faces.
#pragma once

#include "import/model_builder.h"

namespace raystack {

/// Throws InputError.
Model read_ply(std::string bytes, ModelBuilder& builder);

} // namespace raystack
