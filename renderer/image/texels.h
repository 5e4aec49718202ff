// What the decoders share.
#pragma once

#include "scene/assets.h"

#include <cstdint>

namespace raystack {

/// Throws InputError for an empty image, or one past the limits of 65,536 a side and 2^28 texels.
void require_texture_size(std::int64_t width, std::int64_t height);

/// A texture of zeros, after `require_texture_size`.
TextureData blank_texture(std::int64_t width, std::int64_t height, TexelFormat format, bool has_alpha);

} // namespace raystack
