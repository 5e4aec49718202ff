// Sets two tracks' steps side by side.
#pragma once

#include "analysis/steps.h"

namespace raystack {

/// Indices of steps; one is missing where only the other track took that step.
struct StepPair {
    std::optional<std::size_t> a, b;
};

/// Steps pair if they have the same kind, name and scope. Where the tracks part, they are taken up again
/// at the nearest steps that pair. With `same_source`, the probe's macros must also be on the same line.
std::vector<StepPair> align(const Steps& a, const Steps& b, bool same_source);

} // namespace raystack
