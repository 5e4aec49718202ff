#pragma once

#include "import/assimp/source.h"

#include <assimp/scene.h>

namespace raystack::assimp {

/// Walks the hierarchy depth first, adding each node and whatever it is the first to use.
void read_nodes(const aiScene& scene, const Source& source, ModelBuilder& builder);

} // namespace raystack::assimp
