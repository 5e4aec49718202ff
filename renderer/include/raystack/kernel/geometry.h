// A surface point's position and normals in world space.
#pragma once

#include <raystack/kernel/surface_point.h>

namespace raystack::kernel {

struct Geometry {
    Vec3 position;
    Vec3 normal;     ///< of the true surface's front; a mirroring transform keeps the same side in front
    float clearance; ///< how far along the normal a ray must start to be sure of missing this surface
};

/// The clearance bounds the rounding between here and the next ray's intersection test, along the normal
/// only. It is made of magnitudes rather than a constant, so it suits a scene of any size or place.
RS_DEVICE Geometry geometry_at(SurfacePoint point) {
    const InstanceView& instance = *point.instance;
    if (instance.facets != nullptr) {
        const Facet facet = instance.facets[point.triangle];
        return {facet.first + fused(facet.edge_b, point.local.y, facet.edge_c * point.local.z), facet.normal,
                facet.clearance};
    }
    Vec3 position = point.local;
    Vec3 normal = point.local;
    float extent = 1;
    if (!point.on_sphere()) {
        const Corners at = point.corners();
        const Vec3 first = instance.mesh.positions[at.a];
        const Vec3 edge_b = instance.mesh.positions[at.b] - first;
        const Vec3 edge_c = instance.mesh.positions[at.c] - first;
        position = first + fused(edge_b, point.local.y, edge_c * point.local.z);
        extent = max_component(absolute(edge_b) + absolute(edge_c));
        normal = cross(edge_b * reciprocal(extent), edge_c * reciprocal(extent));
    }
    const Vec3 world_normal = instance.to_object.transposed_times(normal);
    const float rescale = reciprocal(length(world_normal));

    Geometry geometry{instance.to_world.times(position) + instance.to_world.column(), world_normal * rescale,
                      0};
    const Vec3 round_trip =
        instance.to_object.magnitude_times(instance.to_world.magnitude_times(absolute(position)));
    geometry.clearance = 0x1p-21F * dot(absolute(normal), round_trip + splat(extent)) * rescale +
                         0x1.8p-23F * dot(absolute(geometry.normal), absolute(geometry.position));
    return geometry;
}

/// Directions in world space towards the right and the top of a texture; zero if there are none.
struct TextureAxes {
    Vec3 right, up;
};

RS_DEVICE TextureAxes texture_axes(SurfacePoint point, const TextureView& texture) {
    const MeshView& mesh = point.instance->mesh;
    const Matrix34& to_world = point.instance->to_world;
    if (point.on_sphere()) {
        const Vec3 east = {point.local.z, 0, -point.local.x};
        return {to_world.times(east), to_world.times(cross(point.local, east))};
    }
    const Corners at = point.corners();
    if (mesh.tangents != nullptr && mesh.normals != nullptr) {
        const Vec3 tangent = point.interpolate(mesh.tangents).xyz();
        const Vec3 bitangent = cross(point.interpolate(mesh.normals), tangent) * mesh.tangents[at.a].w;
        if (!is_zero(bitangent)) return {to_world.times(tangent), to_world.times(bitangent)};
    }
    const Vec2* uvs = mesh.uvs[texture.uv_set];
    if (uvs == nullptr) return {};
    const Vec2 first = transformed_uv(texture, uvs[at.a]);
    const Vec2 step_b = transformed_uv(texture, uvs[at.b]) - first;
    const Vec2 step_c = transformed_uv(texture, uvs[at.c]) - first;
    const float area = difference_of_products(step_b.x, step_c.y, step_b.y, step_c.x);
    if (area == 0) return {};
    const Vec3 edge_b = to_world.times(mesh.positions[at.b] - mesh.positions[at.a]) * reciprocal(area);
    const Vec3 edge_c = to_world.times(mesh.positions[at.c] - mesh.positions[at.a]) * reciprocal(area);
    return {edge_b * step_c.y - edge_c * step_b.y, edge_b * step_c.x - edge_c * step_b.x};
}

/// `normal` tilted by the material's normal map, or unchanged where the UVs give no directions.
RS_PURE Vec3 mapped_normal(SurfacePoint point, Resident<MaterialView> material, Vec3 normal) {
    const TextureAxes axes = texture_axes(point, *material->normal_texture);
    const Vec3 right = normalize_or(fused(normal, -dot(normal, axes.right), axes.right), {});
    if (is_zero(right)) return normal;
    const Vec3 side = cross(normal, right);
    const Basis basis{right, dot(side, axes.up) < 0 ? -side : side, normal};
    const Vec3 tilt = fused(look_up(material->normal_texture, point).xyz(), 2, splat(-1));
    const float scale = material->normal_scale;
    return normalize_or(basis.to_world({tilt.x * scale, tilt.y * scale, tilt.z}), normal);
}

/// The smooth, normal-mapped normal, on the same side as `geometric`, the front's true normal.
RS_DEVICE Vec3 shading_normal(SurfacePoint point, const MaterialView& material, Vec3 geometric) {
    Vec3 normal = geometric;
    if (const Resident<Vec3> normals = point.instance->mesh.normals) {
        normal =
            normalize_or(point.instance->to_object.transposed_times(point.interpolate(normals)), geometric);
    }
    if (material.normal_texture != nullptr) normal = mapped_normal(point, &material, normal);
    return dot(normal, geometric) < 0 ? -normal : normal;
}

/// Near a silhouette a shading normal would mirror `wo` into the surface, and leave a black fringe. This
/// turns it just far enough for the mirror direction to clear.
RS_DEVICE Vec3 reflectable_normal(Vec3 normal, Vec3 geometric, Vec3 wo) {
    const Vec3 mirrored = reflect(wo, normal);
    const float shortfall = minimum(0.01F, 0.5F * dot(wo, geometric)) - dot(mirrored, geometric);
    if (shortfall <= 0) return normal;
    return normalize_or(wo + normalize_or(fused(geometric, shortfall, mirrored), geometric), geometric);
}

} // namespace raystack::kernel
