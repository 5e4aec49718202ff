#pragma once

#include <raystack/kernel/light_tree.h>
#include <raystack/kernel/lights.h>
#include <raystack/kernel/traversal.h>
#include <raystack/probe/macros.h>

namespace raystack {

/// Whether the scene has soft lamps, holes, or a cure for fireflies. Their code costs a GPU a good part of
/// its speed even where it never runs.
RS_DEVICE bool has_extras(const kernel::SceneView& scene) {
    return scene.soft_lamp_count > 0 || scene.has_holes || scene.indirect_limit > 0 ||
           scene.least_roughness > 0;
}

/// One sample's view of the scene, its sampler and the settings. What it does for an integrator it also
/// records through the probe, so a capture shows rays, hits and lights with no help from the integrator.
class Context {
public:
    /// A constant false for `extras` promises that the scene has none (see `has_extras`), and their code is
    /// dropped.
    RS_DEVICE Context(const kernel::SceneView& scene, U32 x, U32 y, U32 sample, bool extras = true)
        : scene_(scene), sampler_(x, y, sample, scene.seed), extras_(extras) {}

    /// The most segments that a path may have.
    RS_DEVICE int max_depth() const { return scene_.max_depth; }
    /// The slots that a ray stack may use.
    RS_DEVICE int stack_limit() const { return scene_.stack_limit; }
    /// The brightest that one contribution of indirect light may be; 0 for no limit.
    RS_DEVICE float indirect_limit() const { return extras_ ? scene_.indirect_limit : 0; }
    /// What a surface's roughness is raised to once a path has scattered off a rough one.
    RS_DEVICE float least_roughness() const { return extras_ ? scene_.least_roughness : 0; }
    RS_DEVICE int light_count() const { return scene_.light_count; }
    /// How many of the lights are area lights, or lamps with a radius. `intersect` does not see them.
    RS_DEVICE int soft_lamp_count() const { return extras_ ? scene_.soft_lamp_count : 0; }
    RS_DEVICE U32 rays_traced() const { return rays_; }

    /// Uniform in [0, 1). Draw in separate statements: compilers order a call's arguments differently.
    RS_DEVICE float random() { return sampler_.next(); }
    /// Two such numbers, well spread as a pair.
    RS_DEVICE Vec2 random_pair() { return sampler_.next_pair(); }

    /// The nearest hit.
    RS_DEVICE Hit intersect(const Ray& ray, SourceLine where = SourceLine::here()) {
#ifdef __CUDA_ARCH__
        __syncwarp(); // lanes that have begun new samples join those that go on with theirs
#endif
        ++rays_;
        const Hit hit = kernel::traverse(scene_, ray, false, extras_);
        probe::ray(where, ray.origin, ray.direction, hit.t, ray.kind);
        if (RS_UNLIKELY(capturing() && hit)) {
            probe::watch({"object", where}, Label{"object", static_cast<U32>(hit.object)});
            if (!point_of(hit).on_sphere()) probe::watch({"triangle", where}, hit.triangle);
            probe::watch({"t", where}, hit.t);
        }
        if (RS_UNLIKELY(probe::checking())) {
            check_departure(ray, hit, where);
            last_ = {hit.t, hit.object, hit.triangle, ray.direction};
        }
        return hit;
    }

    /// Whether anything is in the way. A capture goes on to find the nearest such thing.
    RS_DEVICE bool occluded(const Ray& ray, SourceLine where = SourceLine::here()) {
        ++rays_;
        const Hit blocker = kernel::traverse(scene_, ray, !capturing(), extras_);
        probe::ray(where, ray.origin, ray.direction, blocker.t, RayKind::Shadow);
        probe::watch({"t_max", where}, ray.t_max);
        probe::watch({"occluded", where}, static_cast<bool>(blocker));
        if (blocker) probe::watch({"blocker", where}, Label{"object", static_cast<U32>(blocker.object)});
        if (RS_UNLIKELY(probe::checking())) check_departure(ray, blocker, where);
        return static_cast<bool>(blocker);
    }

    RS_DEVICE Surface surface(const Ray& ray, const Hit& hit) const {
        const Surface surface = kernel::surface_at(point_of(hit), -ray.direction);
        if (RS_UNLIKELY(probe::checking())) watch(surface, hit);
        return surface;
    }

    /// The hit's first texture coordinates.
    RS_DEVICE Vec2 uv(const Hit& hit) const { return point_of(hit).uv(0); }

    /// The radiance that arrives along a ray that hits nothing.
    RS_DEVICE Color environment(Vec3 direction) const {
        return kernel::environment_radiance(scene_.environment, direction);
    }

    /// Picks one of the lights, of which there must be some, favouring those that matter there. Draws a
    /// number.
    RS_DEVICE LightChoice choose_light(const Surface& from) {
        const float u_light = random();
        RS_WATCH(u_light);
        return kernel::choose_light(scene_, from, u_light);
    }

    /// Picks a point on that light. Draws a pair.
    RS_DEVICE LightSample sample_light(const Surface& from, LightChoice choice) {
        const Vec2 u_point = random_pair();
        LightSample light = kernel::sample_light(scene_, scene_.lights[choice.index], from, u_point, extras_);
        light.pdf *= choice.chance;
        RS_WATCH(u_point);
        RS_WATCH_AS("light", Label{"light", static_cast<U32>(choice.index)});
        RS_WATCH(light.radiance);
        RS_PDF(light.pdf);
        return light;
    }

    /// The density, per unit solid angle, with which the two above pick this point from `from`.
    RS_DEVICE float light_pdf(const Surface& from, const Hit& hit, const Surface& surface) const {
        const kernel::SurfacePoint point = point_of(hit);
        if (point.instance->light < 0) return 0;
        const kernel::LightView& light = scene_.lights[point.instance->light];
        return kernel::chance_of(scene_, from, light) *
               kernel::emitter_pdf(light, point, surface.position, surface.geometric_normal, from.position);
    }

    /// The same for a point of a soft lamp.
    RS_DEVICE float light_pdf(const Surface& from, const LampHit& lamp) const {
        return kernel::chance_of(scene_, from, scene_.lights[lamp.light]) * lamp.pdf;
    }

    /// The same for a direction into the environment.
    RS_DEVICE float environment_pdf(const Surface& from, Vec3 direction) const {
        if (scene_.environment.light < 0) return 0;
        const float chance = scene_.lights[scene_.environment.light].chance;
        return chance * kernel::environment_pdf(scene_.environment, from.normal, direction);
    }

    /// The light that the ray takes from one of the soft lamps on its way to `hit`, which may be a miss.
    RS_DEVICE LampHit soft_lamp(int number, const Ray& ray, const Hit& hit) const {
        const int index = scene_.soft_lamps[number];
        LampHit lamp = kernel::meet_soft_lamp(scene_.lights + index, ray.origin, ray.direction);
        if (is_zero(lamp.radiance) || !(lamp.t > 0 && lamp.t * kernel::lamp_reach <= hit.t)) return {};
        lamp.light = index;
        RS_WATCH_AS("lamp", Label{"light", static_cast<U32>(index)});
        RS_WATCH(lamp.t);
        RS_WATCH(lamp.radiance);
        return lamp;
    }

private:
    struct Arrival {
        float t;
        int object;
        U32 triangle;
        Vec3 direction;
    };

    /// Reports a ray that meets, within rounding, the very triangle or sphere that the last one ended on. A
    /// branch from another hit can rightly do so where two surfaces touch, but only from the same side.
    RS_DEVICE void check_departure(const Ray& ray, const Hit& hit, SourceLine where) const {
        if (!hit || hit.object != last_.object || hit.triangle != last_.triangle) return;
        if (!(hit.t < 1e-5F * (max_component(absolute(ray.origin)) + last_.t))) return;
        if (!probe::screening && ray.kind != RayKind::Refract &&
            !comes_from_behind(point_of(hit), ray.direction, last_.direction))
            return;
        probe::report({"ray", where}, FindingKind::SelfIntersection, static_cast<int>(bits_of(hit.t)));
    }

    RS_DEVICE static bool comes_from_behind(kernel::SurfacePoint point, Vec3 direction, Vec3 before) {
        const Vec3 normal = kernel::geometry_at(point).normal;
        return dot(direction, normal) * dot(before, normal) < 0;
    }

    RS_DEVICE kernel::SurfacePoint point_of(const Hit& hit) const {
        return {scene_.world.instances + hit.object, hit.triangle, hit.local};
    }

    RS_DEVICE void watch(const Surface& surface, const Hit& hit) const {
        RS_WATCH_AS("position", surface.position);
        RS_WATCH_AS("geometric_normal", surface.geometric_normal);
        RS_WATCH_AS("normal", surface.normal);
        RS_WATCH_AS("front", surface.front);
        RS_WATCH_AS("uv", uv(hit));
        RS_WATCH_AS("material", Label{"material", point_of(hit).material().index});
        RS_WATCH_AS("base_color", surface.material.base_color);
        RS_WATCH_AS("metallic", surface.material.metallic);
        RS_WATCH_AS("roughness", surface.material.roughness);
        RS_WATCH_AS("specular", surface.material.specular);
        RS_WATCH_AS("transmission", surface.material.transmission);
        RS_WATCH_AS("ior", surface.material.ior);
        RS_WATCH_AS("emission", surface.emission);
    }

    const kernel::SceneView& scene_;
    kernel::Sampler sampler_;
    bool extras_;
    U32 rays_ = 0;
    Arrival last_{0, -1, 0, {}}; ///< kept only while the probe checks
};

} // namespace raystack
