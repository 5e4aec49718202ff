#pragma once

#include "import/open_scene.h"

#include <filesystem>
#include <string>
#include <vector>

namespace raystack {

/// A model file, read but with no image decoded yet. Saved scenes point into `meshes` and `images`, so
/// their order is part of the scene format and may never change: docs/import.md defines it.
struct Model {
    OpenedScene opened;
    std::vector<MeshAsset> meshes;   ///< by Mesh::index; null for one without triangles
    std::vector<std::string> images; ///< by Texture::index, still encoded; empty for one not embedded
};

/// Chooses a reader by the extension of `path`, which is absolute. Throws InputError, naming the file.
Model read_model(const std::filesystem::path& path);

} // namespace raystack
