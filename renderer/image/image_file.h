#pragma once

#include "image/image.h"
#include "image/tone_map.h"

#include <filesystem>

namespace raystack {

/// Throws InputError unless the extension is one that `save_image` writes.
void require_image_format(const std::filesystem::path& path);

/// Writes .png (exposed and tone-mapped), or .exr or .pfm (raw 32-bit values), atomically.
void save_image(const std::filesystem::path& path, const Image& image, float exposure, ToneMap tone_map);

} // namespace raystack
