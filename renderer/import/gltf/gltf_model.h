#pragma once

#include "import/model_builder.h"

namespace raystack {

/// Reads glTF 2.0, as text or binary. Throws InputError.
Model read_gltf(std::string bytes, ModelBuilder& builder);

} // namespace raystack
