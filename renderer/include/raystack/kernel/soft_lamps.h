// Lamps that have a size: bulbs, which are point and spot lamps with a radius, and rectangles. They are not
// in the BVH. A ray that crosses one takes its light and goes on, so they cast no shadows.
#pragma once

#include <raystack/kernel/scene_view.h>
#include <raystack/kernel/warps.h>

namespace raystack {

/// Where a ray meets a soft lamp.
struct LampHit {
    Vec3 direction;
    float t;
    Color radiance; ///< zero if it does not meet it
    float pdf;      ///< of a sample of this lamp in that direction, per unit solid angle
    int light = 0;  ///< its index among the lights
};

namespace kernel {

/// A surface hides a soft lamp only within this share of the way there, so a lamp may lie flat on a ceiling.
constexpr float lamp_reach = 1 - 0x1p-13F;

/// The share of a spot's intensity that leaves at that cosine to its axis.
RS_DEVICE float spot_falloff(const LightView& light, float cosine) {
    return square(clamped(fused(cosine, light.cone_scale, light.cone_offset), 0.0F, 1.0F));
}

/// The height of the cap of directions in which a bulb is seen: all of them, from inside.
RS_DEVICE float bulb_cap(const LightView& light, Vec3 to_centre) {
    const float sine_squared = ratio(square(light.radius), dot(to_centre, to_centre));
    return sine_squared < 1 ? ratio(sine_squared, 1 + safe_root(1 - sine_squared)) : 2;
}

/// For a ray that is nearest to the centre after `along`, and then `miss_squared` from it.
RS_DEVICE LampHit bulb_hit(const LightView& light, Vec3 direction, float cap, float along,
                           float miss_squared) {
    const float half_chord = safe_root(square(light.radius) - miss_squared);
    const float falloff = spot_falloff(light, -dot(light.axis, direction));
    return {direction, cap < 2 ? along - half_chord : along + half_chord,
            light.intensity * ratio(falloff, light.area), reciprocal(2 * pi * cap)};
}

RS_DEVICE LampHit rectangle_hit(const LightView& light, Vec3 direction, float t) {
    const float cosine = -dot(light.axis, direction);
    if (!(cosine > 0 && t > 0x1p-50F)) return {};
    return {direction, t, light.intensity * reciprocal(light.area), ratio(square(t), light.area * cosine)};
}

/// A bulb is sampled by the cone in which it is seen, and a rectangle by area.
RS_PURE LampHit sample_soft_lamp(Resident<LightView> light, Vec3 from, Vec2 u) {
    const Vec3 to_centre = light->position - from;
    if (light->kind == LightKind::Rectangle) {
        const Vec3 offset = fused(light->half_width, fused(u.x, 2, -1),
                                  fused(light->half_height, fused(u.y, 2, -1), to_centre));
        const float t = length(offset);
        return rectangle_hit(*light, offset * reciprocal(t), t);
    }
    const float cap = bulb_cap(*light, to_centre);
    const float distance = length(to_centre);
    const Vec3 local = sample_cap(u, cap);
    const Vec3 direction = Basis::around(normalize_or(to_centre, {0, 0, 1})).to_world(local);
    return bulb_hit(*light, direction, cap, distance * local.z,
                    square(distance) * fused(local.x, local.x, local.y * local.y));
}

/// Its `t` may be negative.
RS_PURE LampHit meet_soft_lamp(Resident<LightView> light, Vec3 origin, Vec3 direction) {
    const Vec3 to_centre = light->position - origin;
    if (light->kind == LightKind::Rectangle) {
        const float t = ratio(dot(to_centre, light->axis), dot(direction, light->axis));
        const Vec3 met = fused(direction, t, -to_centre);
        const auto is_within = [&](Vec3 half_side) {
            return 4 * absolute(dot(cross(met, half_side), light->axis)) <= light->area;
        };
        if (!is_within(light->half_width) || !is_within(light->half_height)) return {};
        return rectangle_hit(*light, direction, t);
    }
    const float along = dot(to_centre, direction);
    const Vec3 miss = fused(direction, along, -to_centre);
    if (!(dot(miss, miss) < square(light->radius))) return {};
    return bulb_hit(*light, direction, bulb_cap(*light, to_centre), along, dot(miss, miss));
}

} // namespace kernel
} // namespace raystack
