#pragma once

#include <string>

namespace raystack {

class ModelBuilder;

/// Reads glTF 2.0, as text or binary. Throws InputError.
void read_gltf(std::string bytes, ModelBuilder& builder);

} // namespace raystack
