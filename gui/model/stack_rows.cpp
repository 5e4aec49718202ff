#include "model/stack_rows.h"

#include "model/ray_path.h"

namespace raystack::gui {

std::vector<StackRow> stack_rows(const StackState& stack, int capacity, std::size_t since) {
    std::vector<StackRow> rows;
    rows.reserve(most_drawn_slots);
    int slot = 0;
    for (const StackEntry& entry : stack.held)
        rows.push_back(
            {entry.pushed_at >= since ? SlotState::Pushed : SlotState::Waiting, entry.ray, slot++});
    if (stack.popped) {
        rows.push_back({SlotState::Popped, stack.popped->ray, slot++});
    } else {
        for (const StackEntry& entry : stack.coming) rows.push_back({SlotState::Coming, entry.ray, slot++});
    }
    while (slot < capacity && slot < most_drawn_slots) rows.push_back({SlotState::Empty, {}, slot++});
    if (slot < capacity) rows.push_back({SlotState::Empty, {}, slot, capacity - slot});
    if (stack.dropped > 0 && !stack.popped) rows.push_back({SlotState::Dropped, {}, capacity, stack.dropped});
    return rows;
}

std::vector<StackRow> chain_rows(const RayTree& tree, int ray) {
    std::vector<StackRow> rows;
    const auto add = [&](SlotState state, int id) { rows.push_back({state, id, tree.rays[id].depth}); };
    for (const Slot& ancestor : tree.rays[ray].stack) add(SlotState::Earlier, *ancestor);
    add(SlotState::Current, ray);
    if (tree.rays[ray].kind == RayKind::Shadow) return rows;
    for (const int id : path_through(tree, ray))
        if (id > ray) add(SlotState::Later, id);
    return rows;
}

} // namespace raystack::gui
