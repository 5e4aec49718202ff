#pragma once

#include "import/gltf/document.h"

namespace raystack::gltf {

/// Joins each mesh's primitives and hands it to the builder, under its own index. Returns, for each mesh,
/// the material of each slot; -1 is the default material.
std::vector<std::vector<int>> read_meshes(const Document& document, ModelBuilder& builder);

} // namespace raystack::gltf
