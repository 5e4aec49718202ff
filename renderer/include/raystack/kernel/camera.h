#pragma once

#include <raystack/kernel/ray.h>
#include <raystack/kernel/scene_view.h>
#include <raystack/kernel/warps.h>

namespace raystack::kernel {

/// `film` runs from (0, 0) at the image's top left to (1, 1); `u_lens` picks the point on a thin lens.
RS_DEVICE Ray camera_ray(const CameraView& camera, Vec2 film, Vec2 u_lens) {
    const float x = fused(film.x, 2, -1) * camera.half_extent.x;
    const float y = fused(film.y, -2, 1) * camera.half_extent.y;
    Vec3 origin = camera.orthographic ? Vec3{x, y, 0} : Vec3{};
    Vec3 direction = camera.orthographic ? Vec3{0, 0, -1} : Vec3{x, y, -1};
    if (camera.aperture_radius > 0) {
        const Vec2 disk = sample_disk(u_lens) * camera.aperture_radius;
        const Vec3 lens = {disk.x, disk.y, 0};
        origin += lens;
        direction = fused(direction, camera.focus_distance, -lens);
    }
    return {camera.position + camera.axes.to_world(origin), normalize(camera.axes.to_world(direction)),
            infinite(), RayKind::Camera};
}

} // namespace raystack::kernel
