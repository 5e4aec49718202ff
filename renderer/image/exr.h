#pragma once

#include "image/image.h"
#include "scene/assets.h"

#include <string>
#include <string_view>

namespace raystack {

bool is_exr(std::string_view bytes);

/// The display window of the first part; what the data window leaves out is black. Colours are
/// brought to Rec.709. Throws InputError.
TextureData decode_exr(std::string_view bytes);

/// 32-bit float RGB, compressed without loss.
std::string encode_exr(const Image& image);

} // namespace raystack
