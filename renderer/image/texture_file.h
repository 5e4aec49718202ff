#pragma once

#include "scene/assets.h"

#include <filesystem>
#include <string_view>

namespace raystack {

/// Decodes PNG, JPEG, TGA, BMP, Radiance HDR, OpenEXR or PFM. `origin` is named in the InputError.
TextureData decode_texture(std::string_view bytes, const std::filesystem::path& origin);

TextureData load_texture(const std::filesystem::path& path);

} // namespace raystack
