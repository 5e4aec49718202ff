// A path tracer with next-event estimation, multiple importance sampling and Russian roulette.
#include <raystack/kernel.h>

using namespace raystack;

/// Where a ray was scattered, for weighing the light that it finds against a light sample from there.
struct Scatter {
    Surface surface;
    float pdf; ///< 0 after the camera or a mirror, where no light sample competes
};

/// Dims light that is brighter than `limit`, unless that is 0. A NaN or an infinity is left to be seen.
RS_DEVICE Color within(float limit, Color unclamped) {
    const float peak = max_component(unclamped);
    if (!(limit > 0 && peak > limit && is_finite(unclamped))) return unclamped;
    RS_SCOPE("clamp");
    const float clamp_factor = ratio(limit, peak);
    RS_WATCH(unclamped);
    RS_WATCH(clamp_factor);
    return unclamped * clamp_factor;
}

/// Blurs the caustics that a path can only find by luck.
RS_DEVICE void regularise(Surface& surface, float least_roughness) {
    if (!(surface.material.roughness < least_roughness)) return;
    RS_SCOPE("regularise");
    surface.material.roughness = least_roughness;
    RS_WATCH_AS("roughness", least_roughness);
}

RS_DEVICE Color found_light(Color radiance, float bsdf_pdf, float light_pdf, float limit) {
    const float mis_weight = bsdf_pdf > 0 ? power_heuristic(bsdf_pdf, light_pdf) : 1;
    RS_PDF(light_pdf);
    RS_WATCH(mis_weight);
    const Color contribution = within(limit, radiance * mis_weight);
    RS_CONTRIBUTE(contribution);
    return contribution;
}

RS_DEVICE Color crossed_lamps(Context& context, const Ray& ray, const Hit& hit, Color throughput,
                              const Scatter& last, float limit) {
    Color sum{};
    for (int number = 0; number < context.soft_lamp_count(); ++number) {
        const LampHit lamp = context.soft_lamp(number, ray, hit);
        if (!is_zero(lamp.radiance))
            sum += found_light(throughput * lamp.radiance, last.pdf, context.light_pdf(last.surface, lamp),
                               limit);
    }
    return sum;
}

RS_DEVICE Color sampled_light(Context& context, const Surface& surface, const Bsdf& bsdf, Color throughput,
                              float limit) {
    RS_SCOPE("direct light");
    if (context.light_count() == 0) return {};
    const LightSample light = context.sample_light(surface, context.choose_light(surface));
    if (is_zero(light.radiance)) return {};
    const BsdfValue scattered = bsdf.evaluate(light.shadow_ray.direction);
    RS_WATCH_AS("bsdf.value", scattered.value);
    RS_PDF_AS("bsdf.pdf", scattered.pdf);
    if (is_zero(scattered.value)) return {};

    const float mis_weight = light.is_punctual ? 1 : power_heuristic(light.pdf, scattered.pdf);
    const Color light_in = throughput * scattered.value * light.radiance * (mis_weight / light.pdf);
    RS_WATCH(mis_weight);
    if (context.occluded(light.shadow_ray)) return {};
    const Color contribution = within(limit, light_in);
    RS_CONTRIBUTE(contribution);
    return contribution;
}

RS_DEVICE BsdfSample sampled_bounce(Context& context, const Bsdf& bsdf) {
    RS_SCOPE("scatter");
    const float u_lobe = context.random();
    const Vec2 u_direction = context.random_pair();
    const BsdfSample bounce = bsdf.sample(u_lobe, u_direction);
    RS_WATCH(u_lobe);
    RS_WATCH(u_direction);
    RS_WATCH_AS("lobe", bounce.lobe());
    RS_WATCH_AS("fresnel", bounce.fresnel);
    RS_WATCH_AS("bsdf.value", bounce.value);
    RS_PDF_AS("bsdf.pdf", bounce.pdf);
    RS_WATCH_AS("bsdf.weight", bounce.weight);
    return bounce;
}

/// Russian roulette: a dim path ends by chance, and the survivors carry its share. The root spares
/// more of them than their brightness would, which is worth the time.
RS_DEVICE bool survives(Context& context, Color& throughput, float brightness) {
    RS_SCOPE("roulette");
    const float survival = minimum(safe_root(1.5F * brightness), 1.0F);
    const float u_roulette = context.random();
    RS_WATCH(survival);
    RS_WATCH(u_roulette);
    if (u_roulette >= survival) return false;
    throughput /= survival;
    return true;
}

RS_DEVICE Color integrate(Context& context, Ray ray) {
    constexpr int first_roulette = 2;
    Color radiance{};
    Color throughput = splat(1);
    float compression = 1; // entering glass dims the throughput, and leaving gives it back
    float least_roughness = 0;
    Scatter last{};

    for (int depth = 1;; ++depth) {
        RS_SCOPE("bounce");
        const Hit hit = context.intersect(ray);
        RS_WATCH(throughput);
        const float limit = depth > 2 ? context.indirect_limit() : 0;
        if (depth > 1) radiance += crossed_lamps(context, ray, hit, throughput, last, limit);
        if (!hit) {
            const Color sky = context.environment(ray.direction);
            RS_WATCH(sky);
            radiance += found_light(throughput * sky, last.pdf,
                                    context.environment_pdf(last.surface, ray.direction), limit);
            RS_END("miss");
            return radiance;
        }

        Surface surface = context.surface(ray, hit);
        if (!is_zero(surface.emission)) {
            const float light_pdf = last.pdf > 0 ? context.light_pdf(last.surface, hit, surface) : 0;
            radiance += found_light(throughput * surface.emission, last.pdf, light_pdf, limit);
        }
        if (depth == context.max_depth()) {
            RS_END("depth");
            return radiance;
        }

        regularise(surface, least_roughness);
        const Bsdf bsdf(surface);
        if (!bsdf.is_mirror())
            radiance +=
                sampled_light(context, surface, bsdf, throughput, depth > 1 ? context.indirect_limit() : 0);

        const BsdfSample bounce = sampled_bounce(context, bsdf);
        throughput *= bounce.weight;
        compression *= square(bounce.eta);
        if (is_zero(throughput)) {
            RS_END("absorbed");
            return radiance;
        }
        if (depth >= first_roulette &&
            !survives(context, throughput, max_component(throughput) * compression)) {
            RS_END("roulette");
            return radiance;
        }
        if (!bounce.is_mirror) least_roughness = context.least_roughness();
        last = {surface, bounce.is_mirror ? 0 : bounce.pdf};
        ray = surface.spawn(bounce.direction, bounce.kind);
    }
}
