#pragma once

#include "bvh/box.h"

#include <raystack/kernel/bvh_view.h>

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
    int root = kernel::BvhView::none;
    Box bounds;
};

struct LeafSize {
    int most = 1;
    int at_once = 1; ///< this many items cost no more to test than one
};

/// Splits by the surface area heuristic over bins (Wald 2007), on all cores.
Bvh build_bvh(std::vector<BvhItem> items, LeafSize leaves);

} // namespace raystack
