#pragma once

#include <raystack/kernel/warps.h>

namespace raystack::kernel {

/// The isotropic GGX distribution with height-correlated Smith masking. Vectors are in the shading basis.
struct Ggx {
    float alpha; ///< 0 is a mirror, for which only `sample_visible` and `lambda` mean anything

    /// Microfacet area per unit of solid angle and of macroscopic area.
    RS_DEVICE float density(Vec3 h) const {
        const float slope = ratio(fused(h.x, h.x, h.y * h.y), alpha);
        return ratio(inverse_pi, square(fused(h.z * h.z, alpha, slope)));
    }

    /// Smith's function: one direction sees a share 1 / (1 + lambda) of the facets that face it.
    RS_DEVICE float lambda(Vec3 w) const {
        const float tangent_squared = ratio(fused(w.x, w.x, w.y * w.y), w.z * w.z);
        return 0.5F * safe_root(fused(alpha * alpha, tangent_squared, 1)) - 0.5F;
    }

    /// A facet normal as seen from `wo`, with the density D(h) (wo.h) / (wo.z (1 + lambda(wo))). From
    /// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps" (2023).
    RS_DEVICE Vec3 sample_visible(Vec3 wo, Vec2 u) const {
        if (alpha == 0) return {0, 0, 1};
        const Vec3 stretched = normalize_or({wo.x * alpha, wo.y * alpha, wo.z}, {0, 0, 1});
        const Vec3 h = sample_cap(u, 1 + stretched.z) + stretched;
        return normalize_or({h.x * alpha, h.y * alpha, h.z}, {0, 0, 1});
    }
};

} // namespace raystack::kernel
