// Builds BVHs, and puts them into a device's memory in the layout that it walks.
#pragma once

#include "bvh/builder.h"
#include "compile/extent.h"
#include "compile/memory.h"

#include <functional>

namespace raystack {

struct PlacedTree {
    kernel::BvhView view;
    Box bounds;
};

struct TreeTriangle {
    TrianglePoints corners;
    U32 primitive = 0;
    int object = 0;
};

/// Leaves out the triangles that cannot be hit. `triangle` is called from several threads.
PlacedTree place_triangles(Arena& arena, std::size_t count, const std::function<TreeTriangle(U32)>& triangle);

/// Each leaf is an item's id.
PlacedTree place_boxes(Arena& arena, std::vector<BvhItem> items);

/// As BvhView::bounds has it.
Vec4 cube_around(const Box& box);

} // namespace raystack
