#pragma once

#include "scene/scene.h"

namespace raystack {

/// The triangles of a built-in shape, with normals and UVs. Null for `Shape::File` and `Shape::Sphere`.
MeshAsset tessellate(Shape shape, int segments);

} // namespace raystack
