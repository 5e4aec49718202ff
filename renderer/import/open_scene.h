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

/// A model or an image that a scene names, and that gave no asset.
struct UnreadableFile {
    std::filesystem::path file; ///< as the scene has it
    std::string cause;          ///< a whole message, which names the file at fault

    bool operator==(const UnreadableFile&) const = default;
};

struct OpenedScene {
    Scene scene;
    Inventory inventory;
    std::vector<std::string> warnings;      ///< what was missing, or could not be carried over
    std::vector<UnreadableFile> unreadable; ///< each has a warning too
};

/// Opens a .rscene with its assets, or imports a model. Throws InputError.
OpenedScene open_scene(const std::filesystem::path& path);

/// Loads the scene's meshes and images. One that cannot be read, even a model, is left without an asset.
OpenedScene load_assets(Scene scene);

/// For a scene that has its assets already.
OpenedScene with_inventory(Scene scene);

} // namespace raystack
