#include "model/stack_rows.h"

#include "model/ray_path.h"

namespace raystack::gui {
namespace {

std::vector<StackRow> explicit_rows(const TracedRay& ray, int capacity) {
    std::vector<StackRow> rows;
    rows.reserve(most_drawn_slots);
    int slot = 0;
    for (const Slot& held : ray.stack) rows.push_back({SlotState::Waiting, held, slot++});
    for (const Slot& held : ray.pushed) rows.push_back({SlotState::Pushed, held, slot++});
    while (slot < capacity && slot < most_drawn_slots) rows.push_back({SlotState::Empty, {}, slot++});
    if (slot < capacity) rows.push_back({SlotState::Empty, {}, slot, capacity - slot});
    if (ray.dropped_pushes > 0) rows.push_back({SlotState::Dropped, {}, capacity, ray.dropped_pushes});
    return rows;
}

std::vector<StackRow> chain_rows(const RayTree& tree, const TracedRay& ray) {
    std::vector<StackRow> rows;
    const auto add = [&](SlotState state, int id) { rows.push_back({state, id, tree.rays[id].depth}); };
    for (const Slot& ancestor : ray.stack) add(SlotState::Earlier, *ancestor);
    add(SlotState::Current, ray.id);
    if (ray.kind == RayKind::Shadow) return rows;
    for (const int id : path_through(tree, ray.id))
        if (id > ray.id) add(SlotState::Later, id);
    return rows;
}

} // namespace

std::vector<StackRow> stack_rows(const RayTree& tree, int ray) {
    return tree.stack_capacity ? explicit_rows(tree.rays[ray], *tree.stack_capacity)
                               : chain_rows(tree, tree.rays[ray]);
}

} // namespace raystack::gui
