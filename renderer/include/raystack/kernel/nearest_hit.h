// What both walks share. Of hits at the same distance, the one with the lowest object and then triangle
// number wins, so neither the tree nor the order of traversal ever shows.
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
    /// Without `holes`, every surface is known to be opaque.
    RS_DEVICE NearestHit(Resident<InstanceView> instances, const Ray& ray, bool holes)
        : instances_(instances), origin_(ray.origin), holes_(holes), hit_{ray.t_max, -1, 0, {}} {}

    RS_DEVICE float reach() const { return hit_.t; }
    RS_DEVICE bool found() const { return hit_.object >= 0; }
    RS_DEVICE Hit result() const { return found() ? hit_ : Hit{infinite(), -1, 0, {}}; }

    RS_DEVICE void offer(const Hit& candidate) {
        if (beats(candidate)) accept(candidate);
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
        if (holes_ && point.instance->has_holes &&
            passes_through(point, candidate.object, origin_, candidate.t))
            return;
        hit_ = candidate;
    }

    Resident<InstanceView> instances_;
    Vec3 origin_;
    bool holes_;
    Hit hit_;
};

/// The ray in an instance's space, with t unchanged. Subtracting first keeps distant instances precise.
RS_DEVICE Ray to_object(const InstanceView& instance, const Ray& ray) {
    const Matrix34 matrix = instance.to_object;
    return {matrix.times(ray.origin - matrix.column()), matrix.times(ray.direction), ray.t_max, ray.kind};
}

} // namespace raystack::kernel
