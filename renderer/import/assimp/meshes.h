#pragma once

#include "import/assimp/assimp_model.h"
#include "scene/assets.h"

#include <assimp/scene.h>

namespace raystack::assimp {

/// Warns of what the meshes have that is not carried over.
void report_unused(const aiScene& scene, ModelBuilder& builder);

bool has_triangles(const aiMesh& mesh);

/// One mesh, with a material slot for each part. Polygons are cut here, since Assimp drops those that
/// it finds hard.
MeshData join(const std::vector<const aiMesh*>& parts, AssimpFormat format, ModelBuilder& builder);

} // namespace raystack::assimp
