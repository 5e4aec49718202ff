// The scene that a PNG carries in a text chunk. docs/screenshots.md describes it.
#pragma once

#include "capture/capture.h"
#include "scene/scene.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace raystack {

constexpr std::string_view carried_scene_keyword = "raystack";
constexpr int carried_scene_version = 1;

struct CarriedScene {
    Scene scene;
    std::optional<Pixel> pixel; ///< the one that was picked
};

/// The chunk's text, in ASCII, for a PNG at `png`. Throws InputError for a scene that would not open again.
std::string format_carried_scene(const CarriedScene& carried, const std::filesystem::path& png);

/// Each asset is looked for from where the PNG is, and then from where it was saved; none is loaded. Throws
/// InputError, naming the file, if that is damaged, has no scene or has a newer version.
CarriedScene read_carried_scene(const std::filesystem::path& png);

/// The same, for bytes that stand at `png`.
CarriedScene decode_carried_scene(std::string_view bytes, const std::filesystem::path& png);

/// The pixel of `to` that shows what that pixel of `from` did, if it is one that `to` renders.
std::optional<Pixel> matching_pixel(std::optional<Pixel> pixel, const Settings& from, const Settings& to);

} // namespace raystack
