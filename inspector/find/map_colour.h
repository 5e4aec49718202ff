// How the maps of a comparison are shown.
#pragma once

#include "find/false_colour.h"

#include <span>

namespace raystack {

/// From one ULP to the whole pixel, and the same for every map, so that a colour always means one thing.
constexpr Legend change_legend{Legend::Kind::Ramp, 1e-7F, 1, true};

/// Reaches as far each way as most of the map does.
Legend bias_legend(const Layer& map);

/// In false colour. Where the map has nothing, the picture shows through, dim and grey. It also shades a
/// map of bias, whose large tiles would hide what they lie on.
std::vector<Srgb8> colours_over(const Layer& map, const Legend& legend, std::span<const Srgb8> picture);

} // namespace raystack
