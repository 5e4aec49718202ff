#pragma once

#include "scene/scene.h"

#include <filesystem>

namespace raystack {

/// Reads and validates a .rscene. Asset paths come back absolute, and no asset is loaded: `open_scene`
/// does that. Throws InputError with the file, line and key.
Scene read_scene_file(const std::filesystem::path& path);

/// What `write_scene_file` would write. Throws InputError for a scene that would not open again.
std::string encode_scene_file(const std::filesystem::path& path, const Scene& scene);

/// Writes a .rscene atomically, with asset paths relative to it.
void write_scene_file(const std::filesystem::path& path, const Scene& scene);

} // namespace raystack
