#pragma once

#include "bvh/box.h"

#include <raystack/kernel/scene_view.h>

#include <cstdint>
#include <vector>

namespace raystack {

struct BvhItem {
    Box box; ///< finite
    std::uint32_t id = 0;
    bool ends_leaf = false; ///< set by the builder
};

struct Bvh {
    std::vector<kernel::BvhNode> nodes;
    std::vector<BvhItem> items; ///< leaf by leaf; a leaf is the complement of its first item's index here
    int root = 0;
    Box bounds;

    /// `placed` is where the device has `nodes`.
    kernel::BvhView view(const kernel::BvhNode* placed) const;
};

/// Splits by the surface area heuristic over bins (Wald 2007), on all cores.
Bvh build_bvh(std::vector<BvhItem> items, int largest_leaf);

} // namespace raystack
