#include "bvh/wide.h"

#include <algorithm>
#include <array>

namespace raystack {
namespace {

struct Child {
    Box box;
    int node = kernel::BvhView::none;
};

void open(const kernel::BvhNode& node, Child& first, Child& second) {
    first = {{{node.x.x, node.y.x, node.z.x}, {node.x.y, node.y.y, node.z.y}}, node.children[0]};
    second = {{{node.x.z, node.y.z, node.z.z}, {node.x.w, node.y.w, node.z.w}}, node.children[1]};
}

int add_node(std::vector<kernel::WideNode>& nodes, const Bvh& bvh, int node,
             const std::function<int(int)>& leaf) {
    std::array<Child, kernel::lane_count> children{{{{}, node}}};
    int count = 1;
    for (Child* widest = children.data(); widest->node >= 0 && count < kernel::lane_count;) {
        open(bvh.nodes[widest->node], *widest, children[count++]);
        widest =
            std::ranges::max_element(children.data(), children.data() + count, {}, [](const Child& child) {
                return child.node >= 0 ? child.box.half_area() : -1;
            });
    }

    const auto index = static_cast<int>(nodes.size());
    nodes.emplace_back();
    kernel::WideNode wide{};
    for (int lane = 0; lane < kernel::lane_count; ++lane) {
        const auto& [box, child] = children[lane];
        for (int axis = 0; axis < 3; ++axis) {
            wide.slabs[axis][0][lane] = box.low[axis];
            wide.slabs[axis][1][lane] = box.high[axis];
        }
        if (lane < count)
            wide.children[lane] = child >= 0 ? add_node(nodes, bvh, child, leaf) : ~leaf(~child);
    }
    nodes[index] = wide;
    return index;
}

} // namespace

std::vector<kernel::WideNode> collapse(const Bvh& bvh, const std::function<int(int)>& leaf) {
    std::vector<kernel::WideNode> nodes;
    add_node(nodes, bvh, bvh.root, leaf);
    nodes.shrink_to_fit();
    return nodes;
}

} // namespace raystack
