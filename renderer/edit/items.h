// Finding, naming and dropping the items of a scene, of whichever kind.
#pragma once

#include "scene/scene.h"
#include "support/error.h"

#include <algorithm>
#include <functional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace raystack {

/// Null if there is none. `Items` is one of a scene's lists, const or not.
template <class Items>
auto* find_item(Items& items, std::string_view id) {
    const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.id == id; });
    return found == items.end() ? nullptr : &*found;
}

/// Throws InputError if there is none.
template <class Items>
auto& item_with(Items& items, std::string_view id) {
    if (auto* found = find_item(items, id)) return *found;
    throw InputError("\"" + std::string(id) + "\" is no longer in the scene");
}

/// Hands out words that are not taken: "ball" if it is free, or else "ball.001", "ball.002" and so on.
class FreeWords {
public:
    void reserve(std::string word) { taken_.insert(std::move(word)); }
    std::string take(const std::string& wanted);

private:
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, int> last_numbers_; ///< by stem, so that many copies take linear time
};

/// Gives new items an id, and a name, that no other in their list has.
class Namer {
public:
    template <class Item>
    explicit Namer(const std::vector<Item>& items) {
        for (const Item& item : items) {
            ids_.reserve(item.id);
            if (!item.name.empty()) names_.reserve(item.name);
        }
    }

    /// The id and name that the item has are the ones wanted.
    template <class Item>
    void christen(Item& item) {
        item.id = ids_.take(item.id);
        if (!item.name.empty()) item.name = names_.take(item.name);
    }

private:
    FreeWords ids_;
    FreeWords names_;
};

/// Appends the item under a free id, which is returned.
template <class Item>
Id add_item(std::vector<Item>& items, Item item) {
    Namer(items).christen(item);
    return items.emplace_back(std::move(item)).id;
}

/// Calls `visit(id)` for each texture that the material uses.
void for_each_texture(const Material& material, const std::function<void(const Id&)>& visit);

/// Drops the meshes and materials that no node uses, and the textures that no remaining material does.
void remove_unused(Scene& scene);

} // namespace raystack
