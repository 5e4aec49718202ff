#pragma once

#include <raystack/kernel/geometry.h>
#include <raystack/kernel/ray.h>

namespace raystack {

/// A hit, ready to shade. Vectors are in world space, and both normals face the side that the ray came from.
struct Surface {
    Vec3 position;
    Vec3 geometric_normal;
    Vec3 normal; ///< smoothed and normal-mapped
    Vec3 wo;     ///< back along the ray
    bool front;  ///< whether the ray came from the outside
    float clearance;
    Color emission; ///< the radiance that it sends along `wo`
    kernel::MaterialInputs material;

    /// A ray that leaves from here, on whichever side `direction` points to, and cannot hit this point.
    RS_DEVICE Ray spawn(Vec3 direction, RayKind kind) const {
        const float lift = with_sign_of(clearance, dot(direction, geometric_normal));
        return {fused(geometric_normal, lift, position), direction, infinite(), kind};
    }
};

namespace kernel {

RS_DEVICE Surface surface_at(SurfacePoint point, Vec3 wo) {
    const Geometry geometry = geometry_at(point);
    const MaterialView& material = point.material();
    const bool front = dot(wo, geometry.normal) > 0;
    const float side = front ? 1 : -1;
    const Vec3 geometric = geometry.normal * side;
    const Vec3 normal = shading_normal(point, material, geometry.normal) * side;
    return {geometry.position,
            geometric,
            reflectable_normal(normal, geometric, wo),
            wo,
            front,
            geometry.clearance,
            emitted(point, material, front),
            material_inputs(point, material)};
}

} // namespace kernel
} // namespace raystack
