#pragma once

#include "analysis/value.h"

namespace raystack {

/// Looks behind the NaN or infinity that was reported at `step`, for what usually makes one: a zero, a vector
/// of no length or a negative number, among the three values watched just before the first that is not
/// finite.
std::optional<WatchedValue> lead_behind(const Capture& capture, const Track& track, std::size_t step);

} // namespace raystack
