// Traversal for a CPU: one ray against eight boxes, or eight triangles, at a time.
#pragma once

#include <raystack/kernel/lanes.h>
#include <raystack/kernel/nearest_hit.h>

namespace raystack::kernel {

/// BoxTest, for a whole node.
class WideBoxTest : BoxTest {
public:
    using BoxTest::BoxTest;

    /// A bit for each child that the ray meets before `t_max`.
    U32 meets(const WideNode& node, float t_max, lanes::Floats& enter) const {
        using namespace lanes;
        const auto slab = [&](int axis, bool far) {
            const bool high = far != (inverse_[axis] < 0);
            return fused(load(node.slabs[axis][high ? 1 : 0]), all(inverse_[axis]),
                         all(high ? high_shift_[axis] : low_shift_[axis]));
        };
        enter = lanes::maximum(lanes::maximum(slab(0, false), slab(1, false)),
                               lanes::maximum(slab(2, false), all(0)));
        return mask_of(enter <= lanes::minimum(lanes::minimum(slab(0, true), slab(1, true)),
                                               lanes::minimum(slab(2, true), all(t_max))));
    }
};

/// TriangleTest, for a whole leaf.
class WideTriangleTest : TriangleTest {
public:
    using TriangleTest::TriangleTest;

    void offer(const WideLeaf& leaf, int object, NearestHit& nearest) const {
        using namespace lanes;
        const Vec3 origin = turned(origin_);
        Floats x[3];
        Floats y[3];
        Floats z[3];
#pragma GCC unroll 3
        for (int corner = 0; corner < 3; ++corner) {
            z[corner] = load(leaf.corners[axis_][corner]) - origin.z;
            x[corner] =
                fused(all(shear_.x), z[corner], load(leaf.corners[(axis_ + 1) % 3][corner]) - origin.x);
            y[corner] =
                fused(all(shear_.y), z[corner], load(leaf.corners[(axis_ + 2) % 3][corner]) - origin.y);
        }
        Floats a = difference_of_products(x[1], y[2], y[1], x[2]);
        Floats b = difference_of_products(x[2], y[0], y[2], x[0]);
        Floats c = difference_of_products(x[0], y[1], y[0], x[1]);
        const Truths some_left = lanes::maximum(a, lanes::maximum(b, c)) > 0;
        const Truths some_right = lanes::minimum(a, lanes::minimum(b, c)) < 0;
        U32 crossed = mask_of(some_left ^ some_right);
        if (crossed == 0) return;

        const Floats scale = reciprocal(a + b + c);
        a *= scale;
        b *= scale;
        c *= scale;
        const Floats t = fused(a, z[0], fused(b, z[1], c * z[2])) * shear_.z;
        for (crossed &= mask_of((t > 0) & (t <= nearest.reach())); crossed != 0;) {
            const int lane = take_lane(crossed);
            nearest.offer(
                {t[lane], object + leaf.objects[lane], leaf.primitives[lane], {a[lane], b[lane], c[lane]}});
        }
    }
};

/// Starts to load a child that will be visited.
inline void prefetch(const BvhView& tree, int child) {
    if (child < 0 && tree.wide_leaves == nullptr) return; // an instance
    const void* start =
        child < 0 ? static_cast<const void*>(tree.wide_leaves + ~child) : tree.wide_nodes + child;
    for (U64 offset = 0; offset < sizeof(WideNode); offset += 64)
        __builtin_prefetch(static_cast<const char*>(start) + offset);
}

/// Calls `visit` with each leaf that the ray may meet within its reach, the nearest first, until `any` is
/// served.
template <class Count, class Visit>
void visit_leaves(const BvhView& tree, const WideBoxTest& boxes, const NearestHit& nearest, bool any,
                  Count count, Visit visit) {
    struct Waiting {
        int node;
        float enter;
    };
    Waiting stack[(lane_count - 1) * bvh_depth_limit + 1];
    Waiting* top = stack;
    for (int node = tree.root;;) {
        count();
        if (node < 0) {
            visit(~node);
            if (any && nearest.found()) return;
        } else {
            const WideNode& wide = tree.wide_nodes[node];
            lanes::Floats enter;
            if (U32 met = boxes.meets(wide, nearest.reach(), enter); met != 0) {
                int lane = lanes::take_lane(met);
                Waiting next{wide.children[lane], enter[lane]};
                prefetch(tree, next.node);
                for (Waiting* const base = top; met != 0;) {
                    lane = lanes::take_lane(met);
                    const Waiting other{wide.children[lane], enter[lane]};
                    prefetch(tree, other.node);
                    const bool nearer = other.enter < next.enter;
                    const Waiting later = nearer ? next : other;
                    next = nearer ? other : next;
                    Waiting* place = top++;
                    for (; !any && place != base && place[-1].enter < later.enter; --place)
                        *place = place[-1];
                    *place = later;
                }
                node = next.node;
                continue;
            }
        }
        do {
            if (top == stack) return;
        } while ((--top)->enter > nearest.reach());
        node = top->node;
    }
}

template <class Count>
Hit wide_walk(const WorldView& world, const Ray& ray, bool any, bool holes, Count count) {
    NearestHit nearest(world.instances, ray, holes);
    if (!is_finite(ray.origin + ray.direction)) return nearest.result();

    const auto walk_mesh = [&](const BvhView& tree, const WideBoxTest& boxes, const Ray& local, int object) {
        const WideTriangleTest triangles(local.origin, local.direction);
        visit_leaves(tree, boxes, nearest, any, count,
                     [&](int leaf) { triangles.offer(tree.wide_leaves[leaf], object, nearest); });
    };
    const WideBoxTest world_boxes(ray.origin, ray.direction, world.top.bounds);
    if (world.baked.root != BvhView::none) walk_mesh(world.baked, world_boxes, ray, 0);
    if (world.top.root == BvhView::none || (any && nearest.found())) return nearest.result();

    visit_leaves(world.top, world_boxes, nearest, any, count, [&](int object) {
        const InstanceView& instance = world.instances[object];
        const Ray local = to_object(instance, ray);
        if (instance.is_sphere) {
            nearest.test_sphere(local.origin, local.direction, object);
        } else {
            walk_mesh(instance.bvh, {local.origin, local.direction, instance.bvh.bounds}, local, object);
        }
    });
    return nearest.result();
}

} // namespace raystack::kernel
