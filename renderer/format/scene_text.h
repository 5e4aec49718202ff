// The .rscene format, apart from the disk. docs/scene-format.md describes it.
#pragma once

#include "scene/scene.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace raystack {

constexpr std::string_view scene_format_name = "raystack-scene";
constexpr int scene_format_version = 1;

/// As `read_scene_file`, for text that stands at `file`.
Scene parse_scene(std::string_view text, const std::filesystem::path& file);

/// The text of a valid scene, for saving at `file`. Bytes of a name that are not UTF-8 become U+FFFD; a
/// path that is not UTF-8 is an InputError.
std::string format_scene(const Scene& scene, const std::filesystem::path& file);

} // namespace raystack
