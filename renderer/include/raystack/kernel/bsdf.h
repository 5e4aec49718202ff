// glTF's metallic-roughness material: one GGX interface that is part metal, part glass and part a clear
// coat over a diffuse base. The base receives what the coat lets in and out, so the sum is reciprocal and
// creates no energy.
#pragma once

#include <raystack/kernel/fresnel.h>
#include <raystack/kernel/microfacet.h>
#include <raystack/kernel/surface.h>

namespace raystack {

/// The BSDF for one pair of directions, times the cosine of the incident one. Mirror lobes count as 0.
struct BsdfValue {
    Color value;
    Color diffuse; ///< the part of `value` that comes from the base
    float pdf;     ///< with which `sample` picks that direction, per unit solid angle
};

struct BsdfSample {
    Vec3 direction;
    Color weight;  ///< value / pdf; zero if the light is absorbed, and the rest then means nothing
    Color value;   ///< as in BsdfValue; for a mirror lobe, the share of the light that it carries
    float pdf;     ///< per unit solid angle; for a mirror lobe, the chance of picking it
    float fresnel; ///< the luminance of the interface's reflectance at the facet that was used
    float eta;     ///< the ratio of indices across a refraction, otherwise 1
    RayKind kind;
    bool is_mirror; ///< no light sample could have found this direction

    RS_DEVICE const char* lobe() const {
        if (kind == RayKind::Diffuse) return "diffuse";
        if (kind == RayKind::Reflect) return is_mirror ? "mirror reflection" : "glossy reflection";
        return is_mirror ? "clear refraction" : "rough refraction";
    }
};

/// Both ways on from one facet. A branch that carries nothing has a zero weight.
struct BsdfSplit {
    struct Branch {
        Vec3 direction;
        Color weight;
    };
    Branch reflection;
    Branch refraction;
    float fresnel;
};

/// Scatters the light that arrives at a surface towards its `wo`. Directions are in world space, of unit
/// length, and point away from the surface.
class Bsdf {
public:
    RS_DEVICE explicit Bsdf(const Surface& surface)
        : basis_(Basis::around(surface.normal)), geometric_(surface.geometric_normal),
          wo_(basis_.to_local(surface.wo)), material_(surface.material), front_(surface.front) {
        wo_.z = maximum(wo_.z, 0x1p-20F);
        const float alpha = square(material_.roughness);
        facets_.alpha = alpha < 1e-3F ? 0 : alpha;
        if (is_lambertian()) return;

        // An index of exactly 1 leaves a rough refraction with no half vector.
        if (alpha > 0 && material_.transmission > 0) material_.ior = maximum(material_.ior, 1.001F);
        const Interface head_on = interface(wo_.z);
        const float entering = coated() * (1 - head_on.coat);
        base_scale_ = ratio(entering, 1 - material_.specular * material_.mean_fresnel);
        // Tilted facets reflect a little more than the smooth coat assumed above; the base gives that up.
        base_scale_ *= 1 - material_.specular * minimum(facets_.alpha, 0.08F) * (1.0F / 64);
        const float base = entering * total(material_.base_color);
        const float rest = total(head_on.reflected) + total(head_on.transmitted);
        diffuse_chance_ = base > 0 ? clamped(ratio(base, base + rest), 0.1F, 0.75F) : 0;
    }

    /// Whether every lobe is a mirror, so that sampling a light is pointless.
    RS_DEVICE bool is_mirror() const { return facets_.alpha == 0 && diffuse_chance_ == 0; }

    /// Whether the interface shows a recognisable image, by reflection or refraction.
    RS_DEVICE bool is_clear() const {
        return !is_lambertian() && (material_.roughness <= 0.3F || glassy() > 0);
    }

    RS_DEVICE BsdfValue evaluate(Vec3 direction) const {
        const Vec3 wi = basis_.to_local(direction);
        if (!same_side(wi, direction)) return {};
        BsdfValue result{};
        if (wi.z > 0 && diffuse_chance_ > 0) {
            const float cosine = wi.z * inverse_pi;
            result.diffuse = material_.base_color * (base_scale_ * (1 - coat(wi.z)) * cosine);
            result.value = result.diffuse;
            result.pdf = diffuse_chance_ * cosine;
        }
        if (!is_lambertian() && facets_.alpha > 0) add_facets(wi, result);
        return result;
    }

    RS_DEVICE BsdfSample sample(float u_lobe, Vec2 u) const {
        BsdfSample result{{}, {}, {}, 0, 0, 1, RayKind::Diffuse, false};
        Vec3 wi{};
        if (u_lobe < diffuse_chance_) {
            wi = sample_cosine_hemisphere(u);
            if (!is_lambertian()) result.fresnel = luminance(interface(wo_.z).reflected);
        } else {
            const Vec3 h = facets_.sample_visible(wo_, u);
            const Interface at = interface(dot(wo_, h));
            const float reflect_chance = (1 - diffuse_chance_) * at.reflect_chance();
            const bool reflects = u_lobe < diffuse_chance_ + reflect_chance || is_zero(at.transmitted);
            wi = reflects ? reflect(wo_, h) : transmit(h);
            if ((wi.z > 0) != reflects) return result;
            result.kind = reflects ? RayKind::Reflect : RayKind::Refract;
            result.fresnel = luminance(at.reflected);
            result.eta = reflects ? 1 : bending();
            result.is_mirror = facets_.alpha == 0;
            result.value = reflects ? at.reflected : at.transmitted * reciprocal(square(bending()));
            result.pdf = reflects ? reflect_chance : 1 - diffuse_chance_ - reflect_chance;
        }
        result.direction = basis_.to_world(wi);
        if (!result.is_mirror) {
            const BsdfValue both = evaluate(result.direction);
            result.value = both.value;
            result.pdf = both.pdf;
        }
        if (result.pdf > 0 && same_side(wi, result.direction))
            result.weight = is_lambertian() ? material_.base_color : result.value * reciprocal(result.pdf);
        return result;
    }

    /// For a tracer that follows reflection and refraction both. It leaves out the diffuse base.
    RS_DEVICE BsdfSplit split(Vec2 u) const {
        const Vec3 h = facets_.sample_visible(wo_, u);
        const Interface at = interface(dot(wo_, h));
        return {branch(reflect(wo_, h), at.reflected, 1),
                branch(transmit(h), at.transmitted * reciprocal(square(bending())), -1),
                luminance(at.reflected)};
    }

private:
    /// What one facet does with light.
    struct Interface {
        Color reflected;
        Color transmitted;
        float coat; ///< the reflectance of the coat over the diffuse base

        RS_DEVICE float reflect_chance() const {
            return is_zero(transmitted) ? 1 : ratio(total(reflected), total(reflected) + total(transmitted));
        }
    };

    RS_DEVICE static float total(Color c) { return c.x + c.y + c.z; }

    RS_DEVICE bool is_lambertian() const {
        return material_.specular + material_.metallic + material_.transmission == 0;
    }
    RS_DEVICE float coated() const { return (1 - material_.metallic) * (1 - material_.transmission); }
    RS_DEVICE float glassy() const { return (1 - material_.metallic) * material_.transmission; }
    RS_DEVICE float eta() const {
        return front_ || material_.thin_walled ? material_.ior : reciprocal(material_.ior);
    }
    /// A thin wall's two faces undo each other's refraction.
    RS_DEVICE float bending() const { return material_.thin_walled ? 1 : eta(); }

    /// Light must be on the same side of the true surface as of the shading one, or it would leak through.
    RS_DEVICE bool same_side(Vec3 wi, Vec3 direction) const { return wi.z * dot(direction, geometric_) > 0; }

    RS_DEVICE float coat(float cosine) const {
        return material_.specular > 0 ? material_.specular * fresnel_dielectric(cosine, material_.ior) : 0;
    }

    RS_DEVICE Interface interface(float cosine) const {
        Interface at{fresnel_schlick(cosine, material_.base_color) * material_.metallic, {}, 0};
        if (coated() > 0) {
            at.coat = coat(cosine);
            at.reflected += splat(coated() * at.coat);
        }
        if (glassy() > 0) {
            const float exact = fresnel_dielectric(cosine, eta());
            const float fresnel = exact < 1 ? material_.specular * exact : 1;
            at.reflected += splat(glassy() * fresnel);
            at.transmitted = material_.base_color * (glassy() * (1 - fresnel));
        }
        return at;
    }

    /// A thin wall sends light on as its reflection, mirrored through the surface.
    RS_DEVICE Vec3 transmit(Vec3 h) const {
        if (!material_.thin_walled) return refract(wo_, h, eta());
        const Vec3 reflected = reflect(wo_, h);
        return {reflected.x, reflected.y, -reflected.z};
    }

    /// Walter et al., "Microfacet Models for Refraction through Rough Surfaces" (2007), for radiance.
    RS_DEVICE void add_facets(Vec3 wi, BsdfValue& result) const {
        const bool reflects = wi.z > 0;
        if (!reflects && glassy() == 0) return;
        const bool bends = !reflects && !material_.thin_walled;
        const Vec3 sum = bends ? fused(wi, eta(), wo_) : wo_ + Vec3{wi.x, wi.y, absolute(wi.z)};
        const Vec3 h = normalize_or(sum.z < 0 ? -sum : sum, {0, 0, 1});
        const float facing = dot(wo_, h);
        if (facing <= 0 || (bends && dot(wi, h) >= 0)) return;

        // From the density of facets to the density of directions.
        const float jacobian =
            bends ? ratio(-square(eta()) * dot(wi, h), dot(sum, sum)) : ratio(0.25F, facing);
        const float seen = ratio(facets_.density(h) * facing * jacobian, wo_.z);
        const float lambda_o = 1 + facets_.lambda(wo_);
        const Interface at = interface(facing);
        const Color share = reflects ? at.reflected : at.transmitted * reciprocal(square(bending()));
        const float chance = reflects ? at.reflect_chance() : 1 - at.reflect_chance();
        result.value += share * ratio(seen, lambda_o + facets_.lambda(wi));
        result.pdf += (1 - diffuse_chance_) * chance * ratio(seen, lambda_o);
    }

    RS_DEVICE BsdfSplit::Branch branch(Vec3 wi, Color share, float side) const {
        const Vec3 direction = basis_.to_world(wi);
        if (!(wi.z * side > 0) || !same_side(wi, direction)) return {};
        const float lambda_o = 1 + facets_.lambda(wo_);
        return {direction, share * ratio(lambda_o, lambda_o + facets_.lambda(wi))};
    }

    Basis basis_;
    Vec3 geometric_;
    Vec3 wo_; ///< in `basis_`
    kernel::MaterialInputs material_;
    bool front_;
    kernel::Ggx facets_{};
    float base_scale_ = 1;     ///< the base's share of the light from `wo`
    float diffuse_chance_ = 1; ///< with which `sample` picks the base
};

} // namespace raystack
