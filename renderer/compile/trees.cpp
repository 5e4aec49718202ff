#include "compile/trees.h"

#include "bvh/wide.h"

#include <tbb/parallel_for.h>

namespace raystack {
namespace {

using LeafIndex = std::function<int(int)>;

PlacedTree place_nodes(Arena& arena, Bvh& bvh, const LeafIndex& leaf) {
    PlacedTree tree{{.bounds = cube_around(bvh.bounds), .root = bvh.root}, bvh.bounds};
    if (bvh.items.empty()) return tree;
    if (bvh.root < 0) {
        tree.view.root = ~leaf(~bvh.root);
    } else if (arena.layout() == kernel::BvhLayout::Wide) {
        tree.view.wide_nodes = arena.add(collapse(bvh, leaf));
        tree.view.root = 0;
    } else {
        for (kernel::BvhNode& node : bvh.nodes)
            for (int& child : node.children) child = child < 0 ? ~leaf(~child) : child;
        tree.view.nodes = arena.add(std::move(bvh.nodes));
    }
    bvh.nodes = std::vector<kernel::BvhNode>();
    return tree;
}

PlacedTree place_binary(Arena& arena, Bvh bvh, const std::function<TreeTriangle(U32)>& triangle) {
    PlacedTree tree = place_nodes(arena, bvh, [](int first) { return first; });
    std::vector<kernel::LeafTriangle> triangles(bvh.items.size());
    tbb::parallel_for(std::size_t{0}, triangles.size(), [&](std::size_t index) {
        const BvhItem& item = bvh.items[index];
        const auto [corners, primitive, object] = triangle(item.id);
        triangles[index] = {corners[0], primitive, corners[1], item.ends_leaf ? 1U : 0U, corners[2], object};
    });
    tree.view.triangles = arena.add(std::move(triangles));
    return tree;
}

PlacedTree place_wide(Arena& arena, Bvh bvh, const std::function<TreeTriangle(U32)>& triangle) {
    std::vector<const BvhItem*> firsts;
    PlacedTree tree = place_nodes(arena, bvh, [&](int first) {
        firsts.push_back(&bvh.items[first]);
        return static_cast<int>(firsts.size()) - 1;
    });
    std::vector<kernel::WideLeaf> leaves(firsts.size());
    tbb::parallel_for(std::size_t{0}, leaves.size(), [&](std::size_t index) {
        kernel::WideLeaf& leaf = leaves[index];
        for (int lane = 0; lane == 0 || !firsts[index][lane - 1].ends_leaf; ++lane) {
            const auto [corners, primitive, object] = triangle(firsts[index][lane].id);
            for (int axis = 0; axis < 3; ++axis)
                for (int corner = 0; corner < 3; ++corner)
                    leaf.corners[axis][corner][lane] = corners[corner][axis];
            leaf.primitives[lane] = primitive;
            leaf.objects[lane] = object;
        }
    });
    tree.view.wide_leaves = arena.add(std::move(leaves));
    return tree;
}

} // namespace

Vec4 cube_around(const Box& box) {
    if (box.empty()) return {};
    const Vec3 centre = box.centre();
    return {centre.x, centre.y, centre.z, max_component(box.size()) / 2};
}

PlacedTree place_triangles(Arena& arena, std::size_t count,
                           const std::function<TreeTriangle(U32)>& triangle) {
    std::vector<BvhItem> items(count);
    tbb::parallel_for(U32{0}, static_cast<U32>(count), [&](U32 id) {
        items[id].id = id;
        if (const TrianglePoints corners = triangle(id).corners; can_be_hit(corners))
            for (const Vec3 corner : corners) items[id].box.add(corner);
    });
    std::erase_if(items, [](const BvhItem& item) { return item.box.empty(); });
    if (arena.layout() == kernel::BvhLayout::Binary)
        return place_binary(arena, build_bvh(std::move(items), {.most = 4}), triangle);
    return place_wide(arena, build_bvh(std::move(items), {kernel::lane_count, kernel::lane_count}), triangle);
}

PlacedTree place_boxes(Arena& arena, std::vector<BvhItem> items) {
    Bvh bvh = build_bvh(std::move(items), {});
    return place_nodes(arena, bvh, [&](int first) { return static_cast<int>(bvh.items[first].id); });
}

} // namespace raystack
