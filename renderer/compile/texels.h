#pragma once

#include "scene/assets.h"

namespace raystack {

/// The linear value of each sRGB code of an integer format.
const std::vector<float>& srgb_table(TexelFormat format);

/// The image as linear floats, integers being sRGB. Lossy and half-float files hold values that no light
/// has: a negative one or a NaN becomes 0, and infinity the largest half.
std::vector<Vec4> linear_texels(const TextureData& image);

} // namespace raystack
