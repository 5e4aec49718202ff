// An explicit stack as it stood at one step, from its pushes and pops.
#pragma once

#include "analysis/ray_tree.h"

namespace raystack {

struct StackEntry {
    Slot ray;                  ///< what it was traced as, later
    std::size_t pushed_at = 0; ///< a step
};

struct StackState {
    std::vector<StackEntry> held;     ///< bottom first, once the step is done
    std::optional<StackEntry> popped; ///< by that very step
    std::vector<StackEntry> coming;   ///< what will be pushed before the next pop
    int dropped = 0;                  ///< the pushes between the pops on either side that do not fit
};

StackState stack_at(const Track& track, const RayTree& tree, std::size_t step);

} // namespace raystack
