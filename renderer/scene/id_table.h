#pragma once

#include <bit>
#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace raystack {

/// Finds an item's place in a list by its id. Edits of a large scene build several of these, so it is one
/// flat array of places, which allocates nothing for each item and holds on to no id.
class IdTable {
public:
    /// Of a repeated id, the first place counts.
    template <class Item>
    explicit IdTable(const std::vector<Item>& items) : slots_(std::bit_ceil(2 * items.size() + 1)) {
        for (std::size_t place = 0; place < items.size(); ++place)
            if (std::size_t& slot = slots_[slot_for(items, items[place].id)]; slot == 0) slot = place + 1;
    }

    /// `items` has the same ids, in the same order, as the list that this was built from.
    template <class Item>
    std::optional<std::size_t> find(const std::vector<Item>& items, std::string_view id) const {
        const std::size_t slot = slots_[slot_for(items, id)];
        return slot == 0 ? std::nullopt : std::optional(slot - 1);
    }

private:
    template <class Item>
    std::size_t slot_for(const std::vector<Item>& items, std::string_view id) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = std::hash<std::string_view>{}(id)&mask;
        while (slots_[at] != 0 && items[slots_[at] - 1].id != id) at = (at + 1) & mask;
        return at;
    }

    std::vector<std::size_t> slots_; ///< a place plus one, or 0 where free
};

} // namespace raystack
