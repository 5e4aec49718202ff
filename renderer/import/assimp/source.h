// Assimp's parsers misread, or accept in silence, much that real files contain. Each file is therefore
// checked and put in a plain form first, and what Assimp would lose is kept beside it.
#pragma once

#include "import/assimp/assimp_model.h"
#include "import/assimp/mtl.h"

#include <string>
#include <vector>

namespace raystack::assimp {

/// Names the material of a Collada mesh that has none.
constexpr const char* collada_stand_in = "$none";

struct Source {
    AssimpFormat format;
    std::string bytes;           ///< what Assimp is to parse; empty if there is nothing
    bool places_geometry = true; ///< so a scene without any has been misread

    /// OBJ: the materials used. In `bytes` each is named by its index, and 0 is "no material".
    std::vector<std::optional<MtlMaterial>> obj_materials;

    /// Collada: the cameras. In `bytes` each has its index as its near plane.
    std::vector<Camera> collada_cameras;
};

/// Also reads the material libraries, and counts their materials and images into the inventory.
Source prepare_obj(std::string bytes, ModelBuilder& builder);

Source prepare_collada(std::string bytes, ModelBuilder& builder);
Source prepare_fbx(std::string bytes, ModelBuilder& builder);
Source prepare_stl(std::string bytes, ModelBuilder& builder);

} // namespace raystack::assimp
