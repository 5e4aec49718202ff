// The ray stack at one ray, as rows to draw.
#pragma once

#include "analysis/ray_tree.h"

namespace raystack::gui {

enum class SlotState {
    // In an explicit stack:
    Waiting, ///< there while the ray was traced
    Pushed,  ///< put there by the ray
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

/// Bottom first. Without an explicit stack, the path through the ray.
std::vector<StackRow> stack_rows(const RayTree& tree, int ray);

} // namespace raystack::gui
