// Whether two parts of a scene would be saved alike. Unlike ==, this tells 0 from -0, finds a NaN equal to
// itself, and compares assets by content.
#pragma once

#include "scene/parameters.h"

#include <algorithm>
#include <array>
#include <bit>

namespace raystack {

template <class Item>
concept HasId = requires(Item item) { item.id; };

template <class Item>
concept HasAsset = requires(Item item) { item.asset; };

template <HasAsset Item>
std::string_view asset_hash(const Item& item) {
    return item.asset ? item.asset->hash : std::string_view();
}

template <class Item>
bool identical(const Item& a, const Item& b) {
    if constexpr (HasId<Item>)
        if (a.id != b.id) return false;
    if constexpr (HasAsset<Item>)
        if (asset_hash(a) != asset_hash(b)) return false;
    if constexpr (std::is_same_v<Item, Kernel>)
        if (a.allowed != b.allowed || a.values != b.values) return false;
    return std::ranges::all_of(parameters<Item>(), [&](const auto& declared) { return declared.same(a, b); });
}

template <class Part>
bool identical(const std::optional<Part>& a, const std::optional<Part>& b) {
    return a && b ? identical(*a, *b) : !a && !b;
}

/// Spelled out, since every edit compares every node.
inline bool identical(const Node& a, const Node& b) {
    using Bytes = std::array<char, sizeof(Transform)>;
    const auto& [id, name, parent, transform, visible, mesh, materials, light, camera] = a;
    return std::bit_cast<Bytes>(transform) == std::bit_cast<Bytes>(b.transform) && id == b.id &&
           name == b.name && parent == b.parent && visible == b.visible && mesh == b.mesh &&
           materials == b.materials && identical(light, b.light) && identical(camera, b.camera);
}

} // namespace raystack
