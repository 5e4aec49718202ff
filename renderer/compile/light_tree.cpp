#include "compile/light_tree.h"

#include "bvh/builder.h"

namespace raystack {
namespace {

Glow united(Glow one, const Glow& other) {
    one.box.add(other.box);
    const Vec3 axis = normalize_or(one.axis + other.axis, {});
    const float spread =
        maximum(one.spread + length(one.axis - axis), other.spread + length(other.axis - axis));
    const bool all_round = is_zero(axis) || spread >= 2;
    return {one.box, one.intensity + other.intensity, all_round ? Vec3{} : axis, all_round ? 2 : spread};
}

struct LightTreeWriter {
    const Bvh& bvh;
    std::span<const TreeLight> members;
    std::span<kernel::LightView> lights;
    double total = 0;
    std::vector<kernel::LightNode> nodes;

    /// What lies under a node of `bvh`, and its LightNode::children.
    std::pair<Glow, int> write(int node, U64 trail, int depth) {
        if (node < 0) {
            const TreeLight& member = members[bvh.items[~node].id];
            lights[member.index].trail = trail | U64{1} << depth;
            // Half by power and half evenly: power alone starves a dim lamp that is all that lights its room.
            Glow glow = member.glow;
            glow.intensity = (glow.intensity + total / static_cast<double>(members.size())) / 2;
            return {glow, ~member.index};
        }
        const auto pair = static_cast<int>(nodes.size());
        nodes.resize(nodes.size() + 2);
        Glow sides[2];
        for (const U64 side : {0, 1}) {
            const auto [glow, children] =
                write(bvh.nodes[node].children[side], trail | side << depth, depth + 1);
            nodes[pair + side] = {glow.box.centre(),
                                  static_cast<float>(glow.intensity / total),
                                  glow.box.size() * 0.5F,
                                  children,
                                  glow.axis,
                                  glow.spread};
            sides[side] = glow;
        }
        return {united(sides[0], sides[1]), pair};
    }
};

} // namespace

std::vector<kernel::LightNode> build_light_tree(std::span<const TreeLight> members,
                                                std::span<kernel::LightView> lights) {
    std::vector<BvhItem> items;
    double total = 0;
    for (const TreeLight& member : members) {
        items.push_back({member.glow.box, static_cast<U32>(items.size())});
        total += member.glow.intensity;
    }
    // The area heuristic cannot tell how to group lamps in a row unless they have some size.
    Box all;
    for (const BvhItem& item : items) all.add(item.box);
    const Vec3 margin = splat(max_component(all.size()) / 256);
    for (BvhItem& item : items) item.box = {item.box.low - margin, item.box.high + margin};

    const Bvh bvh = build_bvh(std::move(items), {});
    LightTreeWriter writer{bvh, members, lights, total};
    writer.write(bvh.root, 0, 0);
    return std::move(writer.nodes);
}

} // namespace raystack
