// What one pixel of a Sight holds, on either device. C++17, for nvcc.
#pragma once

#include "image/rect.h"

#include <raystack/kernel/camera.h>
#include <raystack/kernel/geometry.h>
#include <raystack/kernel/traversal.h>

namespace raystack {

/// A Viewpoint, as a kernel sees it.
struct Gaze {
    kernel::CameraView camera;
    int width;
    int height;
    bool see_through;
    bool shaded;         ///< whether `clay` is wanted
    bool counts = false; ///< `clay` is to hold the number of tests that the ray cost
};

struct SightPixel {
    U32 clay;
    float distance;
    int object;
};

namespace clay {

/// Two soft lights that move with the viewer, and a sheen. `normal` is in the camera's axes.
RS_DEVICE float studio_light(Vec3 normal) {
    const auto wrapped = [&](Vec3 towards) {
        return square(maximum(fused(dot(normal, towards), 0.7F, 0.3F), 0.0F));
    };
    const float key = wrapped({-0.36F, 0.60F, 0.71F});
    const float fill = wrapped({0.85F, 0.05F, 0.52F});
    const float sheen =
        square(square(square(square(square(maximum(dot(normal, {-0.19F, 0.32F, 0.92F}), 0.0F))))));
    return 0.08F + 0.58F * key + 0.18F * fill + 0.08F * sheen;
}

/// An emission texture usually lights only a few details of a surface.
RS_DEVICE float glow_of(const kernel::MaterialView& material) {
    return material.emission_texture ? 0 : max_component(material.emission);
}

/// As 0xffRRGGBB, with a gamma of 2.
RS_DEVICE U32 shade(const kernel::MaterialView& material, Vec3 normal) {
    const Color base = material.inputs.base_color;
    const bool is_placeholder = base == Color{1, 0, 1};
    Color color = (is_placeholder ? base : mix(splat(0.8F), base, 0.3F)) * studio_light(normal);
    if (const float glow = glow_of(material); glow > 0)
        color = mix(color, mix(splat(1), material.emission * reciprocal(glow), 0.4F),
                    0.85F * minimum(glow, 1.0F));
    const auto byte = [](float linear) {
        return static_cast<U32>(to_int(fused(safe_root(minimum(linear, 1.0F)), 255, 0.5F)));
    };
    return 0xff000000U | byte(color.x) << 16U | byte(color.y) << 8U | byte(color.z);
}

} // namespace clay

RS_DEVICE SightPixel sight_pixel(const kernel::SceneView& scene, const Gaze& gaze, int x, int y) {
    constexpr int most_layers = 16;
    const Vec2 film = {(static_cast<float>(x) + 0.5F) / static_cast<float>(gaze.width),
                       (static_cast<float>(y) + 0.5F) / static_cast<float>(gaze.height)};
    Ray ray = kernel::camera_ray(gaze.camera, film, {});
    const Vec3 eye = ray.origin;
    SightPixel pixel{0, infinite(), -1};
    if (gaze.counts) {
        kernel::counted_walk(scene.world, ray, false, true, [&] { ++pixel.clay; });
        return pixel;
    }
    for (int layer = 0; layer < most_layers; ++layer) {
        const Hit hit = kernel::traverse(scene, ray, false);
        if (!hit) break;
        if (!gaze.shaded && !gaze.see_through) return {0, hit.t, hit.object};

        const kernel::SurfacePoint point{scene.world.instances + hit.object, hit.triangle, hit.local};
        const kernel::Geometry geometry = kernel::geometry_at(point);
        const bool front = dot(ray.direction, geometry.normal) < 0;
        const bool stops = front || !gaze.see_through || clay::glow_of(point.material()) > 0;
        if (stops || layer == 0) {
            const Vec3 normal = kernel::shading_normal(point, point.material(), geometry.normal);
            pixel = {clay::shade(point.material(), gaze.camera.axes.to_local(front ? normal : -normal)),
                     dot(ray.origin - eye, ray.direction) + hit.t, hit.object};
        }
        if (stops) break;
        ray.origin = fused(geometry.normal, geometry.clearance, geometry.position);
    }
    return pixel;
}

} // namespace raystack
