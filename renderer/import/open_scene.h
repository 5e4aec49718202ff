#pragma once

#include "scene/scene.h"

#include <filesystem>
#include <string>
#include <vector>

namespace raystack {

/// How many of each thing the file itself holds; nothing that an importer adds or splits is counted.
struct Inventory {
    std::size_t meshes = 0;
    std::size_t materials = 0;
    std::size_t textures = 0;
    std::size_t lights = 0;
    std::size_t cameras = 0;
};

struct OpenedScene {
    Scene scene;
    Inventory inventory;
    std::vector<std::string> warnings; ///< what was missing, or could not be carried over
};

/// Opens a .rscene with its assets, or imports a model. Throws InputError.
OpenedScene open_scene(const std::filesystem::path& path);

} // namespace raystack
