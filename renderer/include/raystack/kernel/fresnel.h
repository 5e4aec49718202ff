// Light at a smooth boundary. `eta` is the index of refraction beyond it over the one before it, and
// `cosine` is between the incident direction and the normal on that side.
#pragma once

#include <raystack/math/vector.h>

namespace raystack {

/// By Snell's law; 0 under total internal reflection.
RS_DEVICE float refracted_cosine(float cosine, float eta) {
    return safe_root(1 - ratio(fused(-cosine, cosine, 1), square(eta)));
}

/// The exact share of unpolarised light that is reflected.
RS_DEVICE float fresnel_dielectric(float cosine, float eta) {
    const float beyond = refracted_cosine(cosine, eta);
    if (beyond == 0) return 1;
    const float perpendicular = ratio(fused(-eta, beyond, cosine), fused(eta, beyond, cosine));
    const float parallel = ratio(fused(eta, cosine, -beyond), fused(eta, cosine, beyond));
    return 0.5F * (square(perpendicular) + square(parallel));
}

/// Schlick's curve, which is what glTF prescribes for metals.
RS_DEVICE Color fresnel_schlick(float cosine, Color head_on) {
    const float rest = maximum(1 - cosine, 0.0F);
    return mix(head_on, splat(1), square(square(rest)) * rest);
}

/// `w` and `normal` point away from the boundary on the same side; the result points away on the other.
RS_DEVICE Vec3 refract(Vec3 w, Vec3 normal, float eta) {
    const float cosine = dot(w, normal);
    return fused(normal, ratio(cosine, eta) - refracted_cosine(cosine, eta), -w * reciprocal(eta));
}

} // namespace raystack
