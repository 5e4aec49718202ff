#pragma once

#include "import/assimp/assimp_model.h"
#include "scene/assets.h"

#include <assimp/scene.h>

namespace raystack::assimp {

/// Throws InputError for a face that names a vertex which is not there, as Assimp's triangulation would
/// follow it. Warns of what is not carried over. Returns whether any face has more than three corners.
bool check_faces(const aiScene& scene, ModelBuilder& builder);

bool has_triangles(const aiMesh& mesh);

/// One mesh, with a material slot for each part.
MeshData join(const std::vector<const aiMesh*>& parts, AssimpFormat format);

} // namespace raystack::assimp
