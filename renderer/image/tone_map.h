#pragma once

#include "image/image.h"

#include <cstdint>
#include <vector>

namespace raystack {

enum class ToneMap { None, Reinhard, Filmic };

/// The exposure, in stops, at which the picture reads well. Black and non-finite pixels have no say.
float automatic_exposure(const Image& image);

/// 8-bit sRGB, three bytes a pixel. A NaN is shown as magenta rather than hidden.
std::vector<std::uint8_t> to_display(const Image& image, float exposure, ToneMap tone_map);

} // namespace raystack
