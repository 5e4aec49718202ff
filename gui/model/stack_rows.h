// The ray stack at one step, as rows to draw.
#pragma once

#include "analysis/stack_state.h"

namespace raystack::gui {

enum class SlotState {
    // In an explicit stack:
    Waiting, ///< there before the ray was traced
    Pushed,  ///< put there since
    Coming,  ///< to be put there before the next pop
    Popped,  ///< by this very step
    Empty,
    Dropped, ///< a push beyond the capacity
    // In a chain of bounces:
    Earlier,
    Current,
    Later
};

struct StackRow {
    SlotState state = SlotState::Empty;
    Slot ray;
    int number = 0; ///< the slot's index, or the bounce's depth
    int count = 1;  ///< how many slots or pushes the row stands for

    bool operator==(const StackRow&) const = default;
};

/// Each slot up to this capacity has a row; the empty ones beyond it share one.
constexpr int most_drawn_slots = 64;

/// Bottom first. What was pushed from the step `since` on counts as new.
std::vector<StackRow> stack_rows(const StackState& stack, int capacity, std::size_t since);

/// In place of an explicit stack, the path through the ray.
std::vector<StackRow> chain_rows(const RayTree& tree, int ray);

} // namespace raystack::gui
