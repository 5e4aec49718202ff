// The Portable Float Map: a text header, then 32-bit floats from the bottom row up.
#pragma once

#include "image/image.h"
#include "scene/assets.h"

#include <string>
#include <string_view>

namespace raystack {

bool is_pfm(std::string_view bytes);

/// Colour or grey, in either byte order. Throws InputError.
TextureData decode_pfm(std::string_view bytes);

std::string encode_pfm(const Image& image);

} // namespace raystack
