#pragma once

#include "import/model_builder.h"

namespace raystack {

enum class AssimpFormat { Obj, Fbx, Stl, Collada };

/// Throws InputError.
Model read_with_assimp(AssimpFormat format, std::string bytes, ModelBuilder& builder);

} // namespace raystack
