// Traversal for a GPU: one loop and one stack serve the baked triangles, the top level and the instances.
#pragma once

#include <raystack/kernel/nearest_hit.h>

namespace raystack::kernel {

/// The nodes put off for later. It starts with `finished`, so it is never popped empty.
class Pending {
public:
    // Leaves are negative too, and these two are beyond any of them.
    static constexpr int finished = BvhView::none;
    static constexpr int leave_mesh = finished + 1;

    RS_DEVICE explicit Pending(int* storage) : top_(storage) { push(finished); }
    RS_DEVICE void push(int node) { *top_++ = node; }
    RS_DEVICE int pop() { return *--top_; }

private:
    int* top_;
};

/// Walks down from `node`, nearer child first, towards the next leaf or marker. It pauses after a few steps,
/// since the warp's other lanes are waiting to test their leaves.
template <class Count>
RS_DEVICE int descend(int node, Resident<BvhNode> nodes, const BoxTest& test, float reach, Pending& pending,
                      Count count) {
    RS_ROLLED
    for (int step = 0; node >= 0 && step < 6; ++step) {
        count();
        const BvhNode pair = nodes[node];
        float enter_first = 0;
        float enter_second = 0;
        const bool first =
            test.meets({pair.x.x, pair.x.y}, {pair.y.x, pair.y.y}, {pair.z.x, pair.z.y}, reach, enter_first);
        const bool second =
            test.meets({pair.x.z, pair.x.w}, {pair.y.z, pair.y.w}, {pair.z.z, pair.z.w}, reach, enter_second);
        const bool swap = second && (!first || enter_second < enter_first);
        node = swap ? pair.children[1] : pair.children[0];
        if (first && second) pending.push(swap ? pair.children[0] : pair.children[1]);
        if (!first && !second) node = pending.pop();
    }
    return node;
}

template <class Count>
RS_DEVICE Hit binary_walk(const WorldView& world, const Ray& ray, bool any, bool holes, Count count) {
    NearestHit nearest(world.instances, ray, holes);
    if (!is_finite(ray.origin + ray.direction)) return nearest.result();

    int storage[2 * bvh_depth_limit + 2];
    Pending pending(storage);
    const BoxTest world_boxes(ray.origin, ray.direction, world.top.bounds);
    BoxTest boxes = world_boxes;
    TriangleTest triangle_test{};
    Resident<BvhNode> nodes = world.top.nodes;
    Resident<LeafTriangle> triangles = world.baked.triangles; // null in the top level
    int object = 0;
    int node = world.top.root;
    if (triangles != nullptr) {
        pending.push(node);
        pending.push(Pending::leave_mesh);
        triangle_test = TriangleTest(ray.origin, ray.direction);
        nodes = world.baked.nodes;
        node = world.baked.root;
    }

    for (;;) {
        node = descend(node, nodes, boxes, nearest.reach(), pending, count);
        if (node == Pending::finished) break;
        if (node >= 0) continue;

        if (triangles == nullptr) {
            count();
            object = ~node;
            const InstanceView& instance = world.instances[object];
            const Ray local = to_object(instance, ray);
            if (!instance.is_sphere) {
                pending.push(Pending::leave_mesh);
                triangle_test = TriangleTest(local.origin, local.direction);
                boxes = BoxTest(local.origin, local.direction, instance.bvh.bounds);
                nodes = instance.bvh.nodes;
                triangles = instance.bvh.triangles;
                node = instance.bvh.root;
                continue;
            }
            nearest.test_sphere(local.origin, local.direction, object);
        } else if (node != Pending::leave_mesh) {
            for (const LeafTriangle* next = &triangles[~node];; ++next) {
                count();
                const LeafTriangle triangle = *next;
                Hit candidate{0, object + triangle.object, triangle.primitive, {}};
                if (triangle_test.crosses(triangle.a, triangle.b, triangle.c, candidate.t, candidate.local))
                    nearest.offer(candidate);
                if (triangle.ends_leaf != 0) break;
            }
        }
        if (any && nearest.found()) break;

        if (node != Pending::leave_mesh) node = pending.pop();
        if (node == Pending::leave_mesh) {
            boxes = world_boxes;
            nodes = world.top.nodes;
            triangles = nullptr;
            node = pending.pop();
        }
    }
    return nearest.result();
}

} // namespace raystack::kernel
