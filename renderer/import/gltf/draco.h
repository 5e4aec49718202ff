#pragma once

#include "import/gltf/document.h"

namespace raystack::gltf {

bool has_draco(const Document& document);

/// Points each primitive that has KHR_draco_mesh_compression at new, plain accessors. Throws InputError.
void decompress_draco(Document& document);

} // namespace raystack::gltf
