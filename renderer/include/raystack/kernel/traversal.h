// Finds what a ray hits in the two-level BVH. Of hits at the same distance, the one with the lowest
// object and then triangle number wins, so the order of traversal never shows.
#pragma once

#include <raystack/kernel/primitives.h>
#include <raystack/kernel/ray.h>
#include <raystack/kernel/sampler.h>
#include <raystack/kernel/surface_point.h>

namespace raystack::kernel {

/// Whether the ray passes through a partly transparent point. The draw is a hash of the ray and the
/// point, since a sampler's next number would depend on the order of traversal.
RS_PURE bool passes_through(SurfacePoint point, int object, Vec3 origin, float t) {
    U32 draw = hash(bits_of(origin.x) + hash(bits_of(origin.y) + hash(bits_of(origin.z) + hash(bits_of(t)))));
    draw = hash(draw + hash(bits_of(point.local.y) + hash(point.triangle + hash(static_cast<U32>(object)))));
    return unit_float(draw) >= opacity(point);
}

/// Keeps the nearest of the hits that it is offered.
class NearestHit {
public:
    RS_DEVICE NearestHit(Resident<InstanceView> instances, const Ray& ray)
        : instances_(instances), origin_(ray.origin), hit_{ray.t_max, -1, 0, {}} {}

    RS_DEVICE float reach() const { return hit_.t; }
    RS_DEVICE bool found() const { return hit_.object >= 0; }
    RS_DEVICE Hit result() const { return found() ? hit_ : Hit{infinite(), -1, 0, {}}; }

    RS_DEVICE void test_triangle(const TriangleTest& test, int object, const LeafTriangle& triangle) {
        Hit candidate{0, object, triangle.primitive, {}};
        if (test.crosses(triangle.a, triangle.b, triangle.c, candidate.t, candidate.local) &&
            beats(candidate))
            accept(candidate);
    }

    /// The ray is in the sphere's own space.
    RS_DEVICE void test_sphere(Vec3 origin, Vec3 direction, int object) {
        float enter = 0;
        float leave = 0;
        if (!crosses_unit_sphere(origin, direction, enter, leave)) return;
        for (int side = 0; side < 2; ++side) {
            Hit candidate{side == 0 ? enter : leave, object, 0, {}};
            if (!beats(candidate)) continue;
            candidate.local = normalize_or(fused(direction, candidate.t, origin), {0, 1, 0});
            accept(candidate);
        }
    }

private:
    RS_DEVICE bool beats(const Hit& other) const {
        if (other.t != hit_.t) return other.t > 0 && other.t < hit_.t;
        return other.object < hit_.object || (other.object == hit_.object && other.triangle < hit_.triangle);
    }

    RS_DEVICE void accept(const Hit& candidate) {
        const SurfacePoint point{&instances_[candidate.object], candidate.triangle, candidate.local};
        if (point.instance->has_holes && passes_through(point, candidate.object, origin_, candidate.t))
            return;
        hit_ = candidate;
    }

    Resident<InstanceView> instances_;
    Vec3 origin_;
    Hit hit_;
};

/// The ray in an instance's space, with t unchanged. Subtracting first keeps distant instances precise.
RS_DEVICE Ray to_object(const InstanceView& instance, const Ray& ray) {
    const Matrix34 matrix = instance.to_object;
    return {matrix.times(ray.origin - matrix.column()), matrix.times(ray.direction), ray.t_max, ray.kind};
}

/// The nodes put off for later. It starts with `finished`, so it is never popped empty.
class Pending {
public:
    // Leaves are negative too, and these two are beyond any of them.
    static constexpr int finished = -0x7fffffff - 1;
    static constexpr int leave_instance = -0x7fffffff;

    RS_DEVICE explicit Pending(int* storage) : top_(storage) { push(finished); }
    RS_DEVICE void push(int node) { *top_++ = node; }
    RS_DEVICE int pop() { return *--top_; }

private:
    int* top_;
};

/// Walks down from `node`, nearer child first, to the next leaf or marker.
template <class Count>
RS_DEVICE int descend(int node, Resident<BvhNode> nodes, const BoxTest& test, float reach, Pending& pending,
                      Count count) {
    while (node >= 0) {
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

/// Calls `count` for each pair of boxes, instance and triangle that it tests.
template <class Count>
RS_DEVICE Hit counted_walk(BvhView top, Resident<InstanceView> instances, Ray ray, bool any, Count count) {
    NearestHit nearest(instances, ray);
    if (instances == nullptr || !is_finite(ray.origin + ray.direction)) return nearest.result();

    int storage[2 * bvh_depth_limit + 2];
    Pending pending(storage);
    const BoxTest world_boxes(ray.origin, ray.direction, top.bounds);
    BoxTest boxes = world_boxes;
    TriangleTest triangle_test{};
    Resident<BvhNode> nodes = top.nodes;
    int object = -1; // the instance being walked, if any

    for (int node = top.root;;) {
        node = descend(node, nodes, boxes, nearest.reach(), pending, count);
        if (node == Pending::finished) break;

        if (object < 0) {
            count();
            const InstanceView& instance = instances[~node];
            const Ray local = to_object(instance, ray);
            if (instance.triangles == nullptr) {
                nearest.test_sphere(local.origin, local.direction, ~node);
            } else {
                object = ~node;
                triangle_test = TriangleTest(local.origin, local.direction);
                pending.push(Pending::leave_instance);
                node = instance.bvh.root;
                if (node >= 0) {
                    boxes = BoxTest(local.origin, local.direction, instance.bvh.bounds);
                    nodes = instance.bvh.nodes;
                    continue;
                }
            }
        }
        if (object >= 0 && node != Pending::leave_instance) {
            for (const LeafTriangle* next = &instances[object].triangles[~node];; ++next) {
                count();
                const LeafTriangle triangle = *next;
                nearest.test_triangle(triangle_test, object, triangle);
                if (triangle.ends_leaf != 0) break;
            }
        }
        if (any && nearest.found()) break;

        if (node != Pending::leave_instance) node = pending.pop();
        if (node == Pending::leave_instance) {
            object = -1;
            boxes = world_boxes;
            nodes = top.nodes;
            node = pending.pop();
        }
    }
    return nearest.result();
}

/// One copy serves every kind of ray, which keeps a kernel's hot code within the instruction cache.
RS_PURE Hit walk(BvhView top, Resident<InstanceView> instances, Ray ray, bool any) {
    return counted_walk(top, instances, ray, any, [] {});
}

/// The nearest hit; or with `any`, whichever is found first.
RS_DEVICE Hit traverse(const SceneView& scene, const Ray& ray, bool any) {
    return walk(scene.bvh, scene.instances, ray, any);
}

} // namespace raystack::kernel
