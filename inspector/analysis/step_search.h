// Runs from a step, through the samples that follow or precede it, to the next that matters.
#pragma once

#include "analysis/condition.h"

namespace raystack {

struct StepPlace {
    int track = 0;
    std::optional<std::size_t> step; ///< nothing for the track as a whole

    bool operator==(const StepPlace&) const = default;
};

enum class Direction { Forwards, Backwards };

/// The nearest step beyond `from` where the condition holds, or without one, that is a finding. A result with
/// no step is a track that cannot be searched until its detail is loaded.
std::optional<StepPlace> search_steps(const SampleView& samples, StepPlace from, Direction direction,
                                      const std::optional<Condition>& condition);

} // namespace raystack
