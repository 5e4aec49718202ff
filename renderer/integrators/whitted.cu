// A Whitted tracer. A clear surface branches into a reflected and a refracted ray, which wait on an explicit
// stack; everything else is lit directly. A slightly rough surface jitters its branches, as Cook's does.
#include <raystack/kernel.h>

using namespace raystack;

struct PendingRay {
    Ray ray;
    Color throughput;
    int depth;
};

using RayStack = Stack<PendingRay, 64>;

/// Branches dimmer than this are not followed. It also keeps the tree from doubling at each depth.
constexpr float faintest_branch = 1.0F / 1024;

/// Up to this many lights are each given a shadow ray; of more, this many are chosen at random.
constexpr int shadow_rays = 8;

RS_DEVICE Color one_light(Context& context, const Surface& surface, const Bsdf& bsdf, Color throughput,
                          int turn) {
    RS_SCOPE("direct light");
    const LightChoice choice =
        context.light_count() <= shadow_rays ? LightChoice{turn, 1.0F} : context.choose_light(surface);
    const LightSample light = context.sample_light(surface, choice);
    if (is_zero(light.radiance)) return {};

    // A clear surface's branches find area lights by themselves.
    const BsdfValue scattered = bsdf.evaluate(light.shadow_ray.direction);
    const Color value = bsdf.is_clear() && !light.is_punctual ? scattered.diffuse : scattered.value;
    RS_WATCH_AS("bsdf.value", value);
    if (is_zero(value) || context.occluded(light.shadow_ray)) return {};

    const float share = context.light_count() <= shadow_rays ? 1.0F : 1.0F / shadow_rays;
    const Color contribution = throughput * value * light.radiance * (share / light.pdf);
    RS_CONTRIBUTE(contribution);
    return contribution;
}

RS_DEVICE Color crossed_lamps(Context& context, const PendingRay& along, const Hit& hit) {
    Color sum{};
    for (int number = 0; number < context.soft_lamp_count(); ++number) {
        const Color contribution = along.throughput * context.soft_lamp(number, along.ray, hit).radiance;
        if (is_zero(contribution)) continue;
        RS_CONTRIBUTE(contribution);
        sum += contribution;
    }
    return sum;
}

/// Pushes the branches that are bright enough, and says why the path ends if it does.
RS_DEVICE void branch(Context& context, const PendingRay& from, const Surface& surface, const Bsdf& bsdf,
                      RayStack& pending) {
    RS_SCOPE("branch");
    const Vec2 u_facet = context.random_pair();
    const BsdfSplit split = bsdf.split(u_facet);
    RS_WATCH(u_facet);
    RS_WATCH_AS("fresnel", split.fresnel);
    RS_WATCH_AS("reflection.weight", split.reflection.weight);
    RS_WATCH_AS("refraction.weight", split.refraction.weight);

    const Color reflected = from.throughput * split.reflection.weight;
    const Color refracted = from.throughput * split.refraction.weight;
    const bool reflects = max_component(reflected) >= faintest_branch;
    const bool refracts = max_component(refracted) >= faintest_branch;
    if (!reflects && !refracts) RS_END("absorbed");

    for (int side = reflects ? 0 : 1; side < (refracts ? 2 : 1); ++side) {
        const Ray ray = side == 0 ? surface.spawn(split.reflection.direction, RayKind::Reflect)
                                  : surface.spawn(split.refraction.direction, RayKind::Refract);
        if (!pending.push({ray, side == 0 ? reflected : refracted, from.depth + 1})) RS_END("overflow");
    }
}

RS_DEVICE Color integrate(Context& context, Ray ray) {
    Color radiance{};
    RayStack pending(context.stack_limit());
    pending.push({ray, splat(1), 1});

    while (!pending.empty()) {
        RS_SCOPE("bounce");
        const PendingRay next = pending.pop();
        const Hit hit = context.intersect(next.ray);
        RS_WATCH_AS("throughput", next.throughput);
        if (next.depth > 1) radiance += crossed_lamps(context, next, hit);
        if (!hit) {
            const Color sky = context.environment(next.ray.direction);
            RS_WATCH(sky);
            RS_CONTRIBUTE(next.throughput * sky);
            radiance += next.throughput * sky;
            RS_END("miss");
            continue;
        }

        const Surface surface = context.surface(next.ray, hit);
        RS_CONTRIBUTE(next.throughput * surface.emission);
        radiance += next.throughput * surface.emission;
        if (next.depth == context.max_depth()) {
            RS_END("depth");
            continue;
        }

        const Bsdf bsdf(surface);
        if (bsdf.is_clear()) {
            branch(context, next, surface, bsdf, pending);
        } else {
            RS_END("absorbed");
        }
        const int turns = bsdf.is_mirror() ? 0 : minimum(context.light_count(), shadow_rays);
        for (int turn = 0; turn < turns; ++turn)
            radiance += one_light(context, surface, bsdf, next.throughput, turn);
    }
    return radiance;
}
