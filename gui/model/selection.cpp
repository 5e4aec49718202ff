#include "model/selection.h"

#include <algorithm>

namespace raystack::gui {

void Selection::set(const std::vector<Id>& ids) {
    std::unordered_set<Id> members(ids.size());
    std::vector<Id> distinct;
    for (auto id = ids.rbegin(); id != ids.rend(); ++id)
        if (members.insert(*id).second) distinct.push_back(*id);
    std::ranges::reverse(distinct);
    if (distinct == ids_) return;
    ids_ = std::move(distinct);
    members_ = std::move(members);
    emit changed();
}

void Selection::toggle(const Id& id) {
    std::vector<Id> ids = ids_;
    if (id == active())
        ids.pop_back();
    else
        ids.push_back(id);
    set(ids);
}

void Selection::forget_removed(const ListDelta<Node>& nodes) {
    std::unordered_set<std::string_view> removed;
    for (const Listed<Node>& old : nodes.before)
        if (contains(old.item.id)) removed.insert(old.item.id);
    for (const Listed<Node>& kept : nodes.after) removed.erase(kept.item.id);
    if (removed.empty()) return;
    std::vector<Id> ids = ids_;
    std::erase_if(ids, [&](const Id& id) { return removed.contains(id); });
    set(ids);
}

} // namespace raystack::gui
