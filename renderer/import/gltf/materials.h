#pragma once

#include "import/gltf/document.h"

namespace raystack::gltf {

/// Converts a material, adding its textures to the builder.
Material read_material(const Document& document, const tinygltf::Material& source, ModelBuilder& builder);

} // namespace raystack::gltf
