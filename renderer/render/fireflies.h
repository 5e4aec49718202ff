#pragma once

#include "device/device.h"
#include "device/film_pixel.h"
#include "find/outliers.h"

namespace raystack {

constexpr std::size_t usual_outliers = 50;

/// A film's outliers, each replayed to find its culprit. `sums` are those of the scene's region.
std::vector<Outlier> explained_outliers(Device& device, const ResidentScene& scene,
                                        std::span<const FilmPixel> sums, std::size_t most = usual_outliers);

} // namespace raystack
