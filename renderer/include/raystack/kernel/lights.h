// Picks points on lights, and says how likely a point was to be picked.
#pragma once

#include <raystack/kernel/environment.h>
#include <raystack/kernel/primitives.h>
#include <raystack/kernel/soft_lamps.h>
#include <raystack/kernel/surface.h>

namespace raystack {

struct LightSample {
    Ray shadow_ray;   ///< towards the light, stopping just short of it
    Color radiance;   ///< that arrives if nothing is in the way; zero if the sample is of no use
    float pdf;        ///< per unit solid angle; for a punctual light, the chance of picking it
    bool is_punctual; ///< no ray can hit it, and `radiance` is the irradiance facing it
};

namespace kernel {

/// A shadow ray from the surface to a point.
RS_DEVICE Ray ray_towards(const Surface& from, Vec3 target) {
    Ray ray = from.spawn(target - from.position, RayKind::Shadow);
    ray.t_max = length(target - ray.origin);
    ray.direction = (target - ray.origin) * reciprocal(ray.t_max);
    return ray;
}

RS_DEVICE LightSample sample_lamp(const LightView& light, const Surface& from) {
    const Vec3 offset = light.position - from.position;
    const float distance_squared = dot(offset, offset);
    if (!(distance_squared > 0x1p-100F)) return {};
    const Ray ray = ray_towards(from, light.position);
    float falloff = reciprocal(distance_squared);
    if (light.kind == LightKind::Spot) {
        const float cosine = -ratio(dot(light.axis, offset), safe_root(distance_squared));
        falloff *= spot_falloff(light, cosine);
    }
    return {ray, light.intensity * falloff, 1, true};
}

RS_DEVICE LightSample sample_bulb_or_rectangle(const LightView& light, const Surface& from, Vec2 u) {
    const LampHit lamp = sample_soft_lamp(&light, from.position, u);
    if (!(lamp.pdf > 0)) return {};
    Ray ray = from.spawn(lamp.direction, RayKind::Shadow);
    // The ray starts a little off the surface, and must not pass the rectangle's plane for that.
    const float head_start =
        light.kind == LightKind::Rectangle
            ? ratio(dot(ray.origin - from.position, light.axis), dot(ray.direction, light.axis))
            : 0;
    ray.t_max = maximum(lamp.t - head_start, 0.0F) * lamp_reach;
    return {ray, lamp.radiance, lamp.pdf, false};
}

/// The height of the cap of directions in which a round sphere is seen; 0 if it is not round, or if
/// `from` is inside it or nearly so. Those cases are sampled by area.
RS_DEVICE float visible_cap(const LightView& light, Vec3 from) {
    const Vec3 offset = light.position - from;
    const float sine_squared = ratio(square(light.radius), dot(offset, offset));
    return sine_squared < 0.999F ? ratio(sine_squared, 1 + safe_root(1 - sine_squared)) : 0;
}

/// The density, per unit solid angle at `from`, with which `pick_point` picks this one.
RS_DEVICE float emitter_pdf(const LightView& light, SurfacePoint point, Vec3 position, Vec3 normal,
                            Vec3 from) {
    float per_area = 0;
    if (light.kind == LightKind::Triangles) {
        per_area = luminance(point.material().emission) * light.inverse_total;
    } else if (const float cap = visible_cap(light, from); cap > 0) {
        return reciprocal(2 * pi * cap);
    } else {
        const float stretch =
            light.volume_scale * length(point.instance->to_object.transposed_times(point.local));
        per_area = reciprocal(4 * pi * stretch);
    }
    const Vec3 offset = position - from;
    const float distance_squared = dot(offset, offset);
    const float projected = absolute(dot(normal, offset));
    return projected > 0 ? per_area * distance_squared * ratio(safe_root(distance_squared), projected) : 0;
}

RS_DEVICE SurfacePoint pick_point(const SceneView& scene, const LightView& light, Vec3 from, Vec2 u) {
    const InstanceView* instance = scene.world.instances + light.instance;
    if (light.kind == LightKind::Triangles) {
        const CdfSample triangle = sample_cdf(light.triangle_cdf, light.triangle_count, u.x);
        return {instance, static_cast<U32>(triangle.index), sample_triangle({triangle.remainder, u.y})};
    }
    const float cap = visible_cap(light, from);
    const Vec3 local = sample_cap(u, cap > 0 ? cap : 2);
    if (cap == 0) return {instance, 0, local};

    // Where that direction meets the unit sphere, in a basis whose z points back at `from`.
    const Vec3 viewpoint = instance->to_object.times(from - light.position);
    const float distance = length(viewpoint);
    const float miss_squared = square(distance) * fused(local.x, local.x, local.y * local.y);
    const float half_chord = safe_root(1 - miss_squared);
    const float t = fused(distance, local.z, -half_chord);
    const Vec3 met = {t * local.x, t * local.y, fused(half_chord, local.z, ratio(miss_squared, distance))};
    return {instance, 0,
            normalize_or(Basis::around(viewpoint * reciprocal(distance)).to_world(met), {0, 1, 0})};
}

RS_DEVICE LightSample sample_emitter(const SceneView& scene, const LightView& light, const Surface& from,
                                     Vec2 u) {
    const SurfacePoint point = pick_point(scene, light, from.position, u);
    const Geometry there = geometry_at(point);
    const float pdf = emitter_pdf(light, point, there.position, there.normal, from.position);

    // The shadow ray's own rounding grows with its length, so it aims that much further off the light.
    const Vec3 offset = from.position - there.position;
    const float height = dot(offset, there.normal);
    const float lift = fused(max_component(absolute(offset)), 0x1p-19F, 2 * there.clearance);
    if (!(pdf > 0 && absolute(height) > lift + from.clearance)) return {};

    Color radiance = emitted(point, point.material(), height > 0);
    if (point.instance->has_holes) radiance *= opacity(point);
    return {ray_towards(from, fused(there.normal, with_sign_of(lift, height), there.position)), radiance, pdf,
            false};
}

/// The pdf leaves out the chance of choosing this light. Without `soft_lamps`, it is known not to be one.
RS_DEVICE LightSample sample_light(const SceneView& scene, const LightView& light, const Surface& from,
                                   Vec2 u, bool soft_lamps = true) {
    if (soft_lamps && (light.kind == LightKind::Bulb || light.kind == LightKind::Rectangle))
        return sample_bulb_or_rectangle(light, from, u);
    switch (light.kind) {
    case LightKind::Point:
    case LightKind::Spot: return sample_lamp(light, from);
    case LightKind::Directional: return {from.spawn(-light.axis, RayKind::Shadow), light.intensity, 1, true};
    case LightKind::Environment: {
        const EnvironmentSample sky = sample_environment(scene.environment, from.normal, u);
        if (!(sky.pdf > 0)) return {};
        return {from.spawn(sky.direction, RayKind::Shadow), sky.radiance, sky.pdf, false};
    }
    default: return sample_emitter(scene, light, from, u);
    }
}

} // namespace kernel
} // namespace raystack
