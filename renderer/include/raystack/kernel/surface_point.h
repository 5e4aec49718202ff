// What the mesh and its textures say about one point.
#pragma once

#include <raystack/kernel/texture.h>
#include <raystack/math/trigonometry.h>

namespace raystack::kernel {

struct SurfacePoint {
    Resident<InstanceView> instance;
    U32 triangle;
    Vec3 local; ///< as in Hit

    RS_DEVICE bool on_sphere() const { return instance->is_sphere; }
    RS_DEVICE Corners corners() const { return instance->mesh.corners[triangle]; }

    RS_DEVICE const MaterialView& material() const {
        return *instance->materials[instance->mesh.slots != nullptr ? instance->mesh.slots[triangle] : 0];
    }

    /// Exact where the three corners agree.
    template <class T>
    RS_DEVICE T interpolate(Resident<T> attribute) const {
        const Corners at = corners();
        const T first = attribute[at.a];
        return first + ((attribute[at.b] - first) * local.y + (attribute[at.c] - first) * local.z);
    }

    /// A sphere has u around its equator, from -Z through -X, and v down from its +Y pole.
    RS_DEVICE Vec2 uv(int set) const {
        if (!on_sphere())
            return instance->mesh.uvs[set] != nullptr ? interpolate(instance->mesh.uvs[set]) : Vec2{};
        const float ring = safe_root(fused(local.x, local.x, local.z * local.z));
        return {0.5F + angle_in_turns(local.x, local.z), 2 * angle_in_turns(ring, local.y)};
    }

    RS_DEVICE Vec4 vertex_color() const {
        return instance->mesh.colors != nullptr ? interpolate(instance->mesh.colors) : Vec4{1, 1, 1, 1};
    }
};

RS_PURE Vec4 look_up(Resident<TextureView> texture, SurfacePoint point) {
    return filtered(*texture, transformed_uv(*texture, point.uv(texture->uv_set)));
}

/// White if there is no texture.
RS_DEVICE Vec4 factor(const TextureView* texture, SurfacePoint point) {
    return texture != nullptr ? look_up(texture, point) : Vec4{1, 1, 1, 1};
}

/// The chance that a ray stops here rather than passing through a hole.
RS_PURE float opacity(SurfacePoint point) {
    const MaterialView& material = point.material();
    if (material.coverage == Coverage::Opaque) return 1;
    float alpha = material.alpha * point.vertex_color().w * factor(material.base_color_texture, point).w;
    if (material.alpha_texture != nullptr) {
        const Vec4 mask = look_up(material.alpha_texture, point);
        alpha *= material.alpha_texture->has_alpha ? mask.w : mask.y;
    }
    if (material.coverage == Coverage::Mask) return alpha >= material.alpha_cutoff ? 1 : 0;
    return clamped(alpha, 0.0F, 1.0F);
}

/// The radiance that leaves the front or the back.
RS_DEVICE Color emitted(SurfacePoint point, const MaterialView& material, bool front) {
    if (!front && !material.double_sided) return {};
    return material.emission * factor(material.emission_texture, point).xyz();
}

RS_DEVICE MaterialInputs material_inputs(SurfacePoint point, const MaterialView& material) {
    MaterialInputs inputs = material.inputs;
    if (point.instance->mesh.colors != nullptr) inputs.base_color *= maximum(point.vertex_color().xyz(), {});
    if (!material.textured) return inputs;

    inputs.base_color *= factor(material.base_color_texture, point).xyz();
    const Vec4 roughness = factor(material.roughness_texture, point);
    const bool shared = material.metallic_texture == material.roughness_texture;
    const Vec4 metallic = shared ? roughness : factor(material.metallic_texture, point);
    inputs.roughness *= minimum(roughness.y, 1.0F);
    inputs.metallic *= minimum(metallic.z, 1.0F);
    inputs.transmission *= minimum(factor(material.transmission_texture, point).x, 1.0F);
    return inputs;
}

} // namespace raystack::kernel
