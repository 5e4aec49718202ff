// A ray against a triangle, a sphere and a pair of boxes. Directions need not be of unit length here.
#pragma once

#include <raystack/kernel/scene_view.h>

namespace raystack::kernel {

/// The watertight test of Woop, Benthin and Wald (JCGT 2013): the triangle is sheared so that the ray is
/// the z axis. A vertex lands on the same bits for every triangle that shares it, and the edge functions
/// have exact signs, so no ray slips between neighbours.
class TriangleTest {
public:
    TriangleTest() = default;

    RS_DEVICE TriangleTest(Vec3 origin, Vec3 direction) : origin_(origin) {
        const Vec3 size = absolute(direction);
        axis_ = size.x > size.y ? (size.x > size.z ? 0 : 2) : (size.y > size.z ? 1 : 2);
        const Vec3 d = turned(direction);
        const float inverse = reciprocal(d.z);
        shear_ = {-d.x * inverse, -d.y * inverse, inverse};
    }

    /// Whether the ray's line crosses the triangle, from either side; if so, where.
    RS_DEVICE bool crosses(Vec3 corner_a, Vec3 corner_b, Vec3 corner_c, float& t, Vec3& weights) const {
        const Vec3 a = sheared(corner_a);
        const Vec3 b = sheared(corner_b);
        const Vec3 c = sheared(corner_c);
        const Vec3 edges = {difference_of_products(b.x, c.y, b.y, c.x),
                            difference_of_products(c.x, a.y, c.y, a.x),
                            difference_of_products(a.x, b.y, a.y, b.x)};
        if (max_component(edges) > 0 && max_component(-edges) > 0) return false;
        const float area = edges.x + edges.y + edges.z;
        if (area == 0) return false;
        weights = edges * reciprocal(area);
        t = dot(weights, {a.z, b.z, c.z}) * shear_.z;
        return true;
    }

protected:
    /// Cycles the components until the ray's largest is z.
    RS_DEVICE Vec3 turned(Vec3 v) const {
        return axis_ == 0 ? Vec3{v.y, v.z, v.x} : (axis_ == 1 ? Vec3{v.z, v.x, v.y} : v);
    }
    RS_DEVICE Vec3 sheared(Vec3 corner) const {
        const Vec3 v = turned(corner - origin_);
        return {fused(shear_.x, v.z, v.x), fused(shear_.y, v.z, v.y), v.z};
    }

    Vec3 origin_;
    Vec3 shear_;
    int axis_;
};

/// Where a line enters and leaves the unit sphere. The discriminant comes from the line's closest point,
/// which keeps it accurate far away (Haines et al., Ray Tracing Gems, chapter 7).
RS_DEVICE bool crosses_unit_sphere(Vec3 origin, Vec3 direction, float& enter, float& leave) {
    const float inverse = reciprocal(dot(direction, direction));
    const float middle = -dot(origin, direction) * inverse;
    const Vec3 closest = fused(direction, middle, origin);
    const float half_chord_squared = (1 - dot(closest, closest)) * inverse;
    if (!(half_chord_squared > 0)) return false;
    const float farther = middle + with_sign_of(safe_root(half_chord_squared), middle);
    const float nearer = ratio((dot(origin, origin) - 1) * inverse, farther);
    enter = minimum(nearer, farther);
    leave = maximum(nearer, farther);
    return true;
}

/// Slab tests on boxes grown by more than the rounding of this test and of the two above together. A box
/// therefore never hides a hit that they would report, and the closest hit does not depend on the tree.
class BoxTest {
public:
    BoxTest() = default;

    /// `bounds` is BvhView::bounds.
    RS_DEVICE BoxTest(Vec3 origin, Vec3 direction, Vec4 bounds)
        : inverse_{slope(direction.x), slope(direction.y), slope(direction.z)} {
        const float reach = max_component(absolute(origin - bounds.xyz())) + bounds.w;
        const Vec3 margin = fused(absolute(origin), 0x1p-22F, splat(reach * 0x1p-19F));
        low_shift_ = -(origin + margin) * inverse_;
        high_shift_ = -(origin - margin) * inverse_;
    }

    /// Whether the ray meets the box for some t in [0, t_max]. Each pair is a low and a high coordinate.
    RS_DEVICE bool meets(Vec2 x, Vec2 y, Vec2 z, float t_max, float& enter) const {
        const Vec3 low = {fused(x.x, inverse_.x, low_shift_.x), fused(y.x, inverse_.y, low_shift_.y),
                          fused(z.x, inverse_.z, low_shift_.z)};
        const Vec3 high = {fused(x.y, inverse_.x, high_shift_.x), fused(y.y, inverse_.y, high_shift_.y),
                           fused(z.y, inverse_.z, high_shift_.z)};
        enter = most_or_zero(least(low.x, high.x), least(low.y, high.y), least(low.z, high.z));
        return enter <= t_max &&
               enter <= least(most(low.x, high.x), most(low.y, high.y), most(low.z, high.z));
    }

protected:
    /// Small enough that no slab overflows.
    RS_DEVICE static float slope(float d) {
        return reciprocal(with_sign_of(maximum(absolute(d), 0x1p-60F), d));
    }

    // Each device's fastest form. Hopper compares three integers at once, and floats order as their bits do,
    // except among negative ones, where the test has no need to know which is which.
#ifdef __CUDA_ARCH__
    RS_DEVICE static float least(float a, float b) { return fminf(a, b); }
    RS_DEVICE static float most(float a, float b) { return fmaxf(a, b); }
    RS_DEVICE static float least(float a, float b, float c) {
        return __int_as_float(min(min(__float_as_int(a), __float_as_int(b)), __float_as_int(c)));
    }
    RS_DEVICE static float most_or_zero(float a, float b, float c) {
        return __int_as_float(max(max(max(__float_as_int(a), __float_as_int(b)), __float_as_int(c)), 0));
    }
#else
    RS_DEVICE static float least(float a, float b) { return minimum(a, b); }
    RS_DEVICE static float most(float a, float b) { return maximum(a, b); }
    RS_DEVICE static float least(float a, float b, float c) { return minimum(minimum(a, b), c); }
    RS_DEVICE static float most_or_zero(float a, float b, float c) {
        return max_component({a, b, most(c, 0)});
    }
#endif

    Vec3 inverse_;
    Vec3 low_shift_;
    Vec3 high_shift_;
};

} // namespace raystack::kernel
