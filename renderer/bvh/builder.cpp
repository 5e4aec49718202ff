#include "bvh/builder.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <optional>
#include <span>

namespace raystack {
namespace {

constexpr int bin_count = 16;
constexpr float node_cost = 1; ///< of visiting a node, in triangle tests
constexpr std::size_t parallel_size = 4096;

using Items = std::span<BvhItem>;

/// Sorts centres into equal slices along each axis.
class Bins {
public:
    explicit Bins(Items items) {
        for (const BvhItem& item : items) centres_.add(item.box.centre());
        const Vec3 size = centres_.size();
        const auto scale = [](float side) { return side > 0x1p-100F ? bin_count * 0.999F / side : 0; };
        scale_ = {scale(size.x), scale(size.y), scale(size.z)};
    }

    std::array<int, 3> of(const BvhItem& item) const {
        const Vec3 place = (item.box.centre() - centres_.low) * scale_;
        return {static_cast<int>(place.x), static_cast<int>(place.y), static_cast<int>(place.z)};
    }

    int widest_axis() const {
        const Vec3 size = centres_.size();
        return size.x > size.y ? (size.x > size.z ? 0 : 2) : (size.y > size.z ? 1 : 2);
    }

private:
    Box centres_;
    Vec3 scale_{};
};

struct Split {
    float cost; ///< each side's half area times its tests
    int axis;
    int first_right_bin;
};

std::optional<Split> cheapest_split(Items items, const Bins& bins, int at_once) {
    struct Bin {
        Box box;
        int count = 0;

        void add(const Box& other, int number) {
            box.add(other);
            count += number;
        }
    };
    const auto cost_of = [at_once](const Bin& bin) {
        const int tests = (bin.count + at_once - 1) / at_once;
        return bin.box.half_area() * static_cast<float>(tests);
    };
    std::array<std::array<Bin, bin_count>, 3> filled;
    for (const BvhItem& item : items) {
        const std::array<int, 3> bin = bins.of(item);
        for (int axis = 0; axis < 3; ++axis) filled[axis][bin[axis]].add(item.box, 1);
    }

    std::optional<Split> best;
    for (int axis = 0; axis < 3; ++axis) {
        std::array<float, bin_count> right_cost{};
        Bin right;
        for (int bin = bin_count - 1; bin > 0; --bin) {
            if (filled[axis][bin].count == 0) continue;
            right.add(filled[axis][bin].box, filled[axis][bin].count);
            right_cost[bin] = cost_of(right);
        }
        Bin left;
        for (int bin = 0; bin < bin_count; ++bin) {
            if (filled[axis][bin].count == 0) continue;
            const float cost = cost_of(left) + right_cost[bin];
            if (left.count > 0 && (!best || cost < best->cost)) best = {cost, axis, bin};
            left.add(filled[axis][bin].box, filled[axis][bin].count);
        }
    }
    return best;
}

Box bounds_of(Items items) {
    Box box;
    for (const BvhItem& item : items) box.add(item.box);
    return box;
}

class Builder {
public:
    Builder(Bvh& bvh, LeafSize leaves) : bvh_(bvh), leaves_(leaves) {}

    int nodes_used() const { return next_node_; }

    int build(Items items, const Box& box, int depth) {
        const std::size_t left_size = divide(items, box, depth);
        if (left_size == 0) {
            items.back().ends_leaf = true;
            return ~static_cast<int>(items.data() - bvh_.items.data());
        }

        const int index = next_node_++;
        kernel::BvhNode& node = bvh_.nodes[index];
        const std::array<Items, 2> sides = {items.first(left_size), items.subspan(left_size)};
        std::array<Box, 2> boxes;
        const auto build_side = [&](int side) {
            boxes[side] = bounds_of(sides[side]);
            node.children[side] = build(sides[side], boxes[side], depth + 1);
        };
        if (items.size() >= parallel_size) {
            tbb::parallel_invoke([&] { build_side(0); }, [&] { build_side(1); });
        } else {
            build_side(0);
            build_side(1);
        }
        const auto slabs = [&](int axis) {
            return Vec4{boxes[0].low[axis], boxes[0].high[axis], boxes[1].low[axis], boxes[1].high[axis]};
        };
        node.x = slabs(0);
        node.y = slabs(1);
        node.z = slabs(2);
        return index;
    }

private:
    /// Reorders the items, and returns how many go left; 0 makes them a leaf.
    std::size_t divide(Items items, const Box& box, int depth) const {
        if (std::ssize(items) <= leaves_.at_once) return 0;
        const bool fits = std::ssize(items) <= leaves_.most;
        const Bins bins(items);

        // Halving from here on just stays within the depth limit.
        const bool must_halve =
            depth + static_cast<int>(std::bit_width(items.size())) >= kernel::bvh_depth_limit;
        if (const std::optional<Split> split =
                must_halve ? std::nullopt : cheapest_split(items, bins, leaves_.at_once)) {
            const float leaf_cost = box.half_area() * static_cast<float>(items.size());
            if (fits && leaf_cost <= split->cost + node_cost * box.half_area()) return 0;
            const auto goes_left = [&](const BvhItem& item) {
                return bins.of(item)[split->axis] < split->first_right_bin;
            };
            return std::partition(items.begin(), items.end(), goes_left) - items.begin();
        }
        if (fits) return 0;
        const int axis = bins.widest_axis();
        std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                                 [axis](const BvhItem& item) { return item.box.centre()[axis]; });
        return items.size() / 2;
    }

    Bvh& bvh_;
    LeafSize leaves_;
    std::atomic<int> next_node_{0};
};

} // namespace

Bvh build_bvh(std::vector<BvhItem> items, LeafSize leaves) {
    Bvh bvh{{}, std::move(items)};
    if (bvh.items.empty()) return bvh;
    bvh.bounds = bounds_of(bvh.items);
    bvh.nodes.resize(bvh.items.size() - 1);
    Builder builder(bvh, leaves);
    bvh.root = builder.build(bvh.items, bvh.bounds, 0);
    bvh.nodes.resize(builder.nodes_used());
    bvh.nodes.shrink_to_fit();
    return bvh;
}

} // namespace raystack
