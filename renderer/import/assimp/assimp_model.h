#pragma once

#include <string>

namespace raystack {

class ModelBuilder;

enum class AssimpFormat { Obj, Fbx, Ply, Stl, Collada };

/// Throws InputError.
void read_with_assimp(AssimpFormat format, std::string bytes, ModelBuilder& builder);

} // namespace raystack
