// The chunks of a journal that hold a program's own data.
#pragma once

#include "capture/program_run.h"

#include <string_view>

#include <algorithm>

namespace raystack {

/// Both throw Damage.
PublishedImage read_image(std::string_view chunk);
TrackedOutput read_output(std::string_view chunk);

/// An image or an output replaces the one of the same name.
template <class Item>
void replace_by_name(std::vector<Item>& items, Item item) {
    const auto old = std::ranges::find(items, item.name, &Item::name);
    (old != items.end() ? *old : items.emplace_back()) = std::move(item);
}

} // namespace raystack
