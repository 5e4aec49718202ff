// A small tracer with faults that can be switched on one at a time. A comment names each line that the
// inspector must come to.
#pragma once

#include <raystack/kernel.h>
#include <raystack/kernel/entry.h>

#include <cmath>

namespace raystack::test {

enum class Fault {
    None,
    ZeroPdf,
    NegativePdf,
    TinyPdf,
    ZeroNormal,
    NegativeRoot,
    SelfIntersection,
    MissingCosine,
    UnclampedCosine,
    SwallowedNan,
    Overflow,
    Underflow,
    StretchedDirection,
    EndlessLoop,
};

class PlantedTracer {
public:
    RS_DEVICE PlantedTracer(Context& context, Fault fault) : context_(context), fault_(fault) {}

    RS_DEVICE Color trace(Ray camera) {
        Color radiance{};
        Pending pending(has(Fault::Overflow) ? 1 : 8);
        LoopGuard guard(200);
        pending.push({camera, splat(1), 1});
        while (!pending.empty() && guard.turn()) { // EndlessLoop
            RS_SCOPE("bounce");
            const Branch next = has(Fault::EndlessLoop) ? pending.top() : pending.pop();
            const Hit hit = context_.intersect(next.ray); // SelfIntersection
            RS_WATCH_AS("throughput", next.throughput);
            if (!hit) {
                const Color sky = context_.environment(next.ray.direction);
                RS_WATCH(sky);
                RS_CONTRIBUTE(next.throughput * sky);
                radiance += next.throughput * sky;
            } else if (next.depth < context_.max_depth() && !has(Fault::EndlessLoop)) {
                radiance += shade(next, context_.surface(next.ray, hit), pending);
            }
        }
        if (has(Fault::Underflow)) pending.pop(); // Underflow
        return radiance;
    }

private:
    struct Branch {
        Ray ray;
        Color throughput;
        int depth;
    };
    using Pending = Stack<Branch, 8>;

    RS_DEVICE bool has(Fault fault) const { return fault_ == fault; }

    RS_DEVICE Color shade(const Branch& from, const Surface& surface, Pending& pending) {
        const Vec3 blended = surface.normal + (has(Fault::ZeroNormal) ? -surface.normal : surface.normal);
        RS_WATCH(blended); // ZeroNormal
        const Vec3 n = normalize(blended);
        RS_WATCH(n);
        if (surface.material.transmission > 0) {
            split(from, surface, n, pending);
            return {};
        }
        scatter(from, surface, n, pending);
        return lit(from, surface, n);
    }

    RS_DEVICE void split(const Branch& from, const Surface& surface, Vec3 n, Pending& pending) const {
        const float eta = surface.front ? 1 / surface.material.ior : surface.material.ior;
        const float cos_in = dot(surface.wo, n);
        const Color half = from.throughput * 0.5F;
        pending.push({surface.spawn(reflect(surface.wo, n), RayKind::Reflect), half, from.depth + 1});
        const float radicand = 1 - eta * eta * (1 - cos_in * cos_in);
        RS_WATCH(radicand); // NegativeRoot
        if (radicand < 0 && !has(Fault::NegativeRoot)) return;
        const float cos_out = sqrtf(radicand);
        RS_WATCH(cos_out);
        const Ray refracted =
            surface.spawn(n * (eta * cos_in - cos_out) - surface.wo * eta, RayKind::Refract);
        pending.push({refracted, half, from.depth + 1}); // Overflow
    }

    RS_DEVICE void scatter(const Branch& from, const Surface& surface, Vec3 n, Pending& pending) {
        const Vec2 u = context_.random_pair();
        const Vec3 local = sample_cosine_hemisphere(u);
        const Vec3 direction =
            Basis::around(n).to_world(local) * (has(Fault::StretchedDirection) ? 2.0F : 1.0F);
        RS_CHECK(!(absolute(length(direction) - 1) > 1e-3F)); // StretchedDirection
        const bool rarely = u.y < 0.002F;
        float pdf = local.z * inverse_pi;
        if (has(Fault::ZeroPdf) && rarely) pdf = 0;
        if (has(Fault::TinyPdf) && rarely) pdf *= 1e-3F;
        if (has(Fault::NegativePdf) && rarely) pdf = -pdf;
        RS_PDF(pdf); // ZeroPdf NegativePdf TinyPdf
        const Color weight = surface.material.base_color * (local.z * inverse_pi / pdf);
        RS_WATCH(weight);
        Ray ray = surface.spawn(direction, RayKind::Diffuse);
        if (has(Fault::SelfIntersection)) ray.origin = surface.position;
        pending.push({ray, from.throughput * weight, from.depth + 1});
    }

    RS_DEVICE Color lit(const Branch& from, const Surface& surface, Vec3 n) {
        const LightSample light = context_.sample_light(surface, {0, 1});
        const float facing = dot(n, light.shadow_ray.direction) - (has(Fault::UnclampedCosine) ? 1.0F : 0.0F);
        const float cosine =
            has(Fault::MissingCosine) ? 1 : (facing > 0 || has(Fault::UnclampedCosine) ? facing : 0);
        RS_WATCH(cosine); // MissingCosine
        const float gloss = has(Fault::SwallowedNan) ? sqrtf(cosine - 2) : 0;
        RS_WATCH(gloss); // SwallowedNan
        if (context_.occluded(light.shadow_ray)) return {};
        const Color light_in = from.throughput * surface.material.base_color * light.radiance *
                               ((cosine + fmaxf(gloss, 0)) * inverse_pi);
        RS_CONTRIBUTE(light_in); // UnclampedCosine
        return light_in;
    }

    Context& context_;
    Fault fault_;
};

/// The scene's stack size chooses the fault.
RS_DEVICE Color planted_integrate(Context& context, Ray ray) {
    return PlantedTracer(context, static_cast<Fault>(context.stack_limit() - 1)).trace(ray);
}

} // namespace raystack::test
