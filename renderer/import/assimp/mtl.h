// OBJ's material libraries. They are read here because Assimp cannot say whether a value was given, reads
// "Kd 0.5" as red, and drops a texture's offset and scale.
#pragma once

#include "scene/scene.h"

#include <map>
#include <set>

namespace raystack {
class ModelBuilder;
}

namespace raystack::assimp {

/// A material's statements, by keyword in lower case.
struct MtlMaterial {
    std::string name;
    std::map<std::string, Color> values; ///< a single number fills all three components
    std::map<std::string, Texture> maps;
    float normal_scale = 1;
};

struct MtlLibrary {
    std::map<std::string, MtlMaterial> materials;
    std::set<std::filesystem::path> images;
};

/// Adds the file's materials to the library. Throws InputError if it cannot be read.
void read_mtl(const std::filesystem::path& path, MtlLibrary& library, ModelBuilder& builder);

/// Converts a material, adding its textures to the builder.
Material convert_mtl(const MtlMaterial& source, ModelBuilder& builder);

} // namespace raystack::assimp
