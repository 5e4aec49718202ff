#include "compile/camera.h"

#include "compile/extent.h"

#include <raystack/math/trigonometry.h>

namespace raystack {
namespace {

Vec2 half_extent(const Camera& camera, int width, int height) {
    const SineCosine half_angle = sine_cosine(camera.fov / 720);
    const float y = camera.projection == Projection::Orthographic ? camera.height / 2
                                                                  : half_angle.sine / half_angle.cosine;
    return {y * static_cast<float>(width) / static_cast<float>(height), y};
}

} // namespace

std::optional<std::size_t> active_camera(const Scene& scene) {
    const Id& chosen = scene.settings.camera;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i)
        if (scene.nodes[i].camera && (chosen.empty() || scene.nodes[i].id == chosen)) return i;
    return {};
}

Basis axes_of(const glm::dmat4& to_world) {
    const Vec3 z = normalize_or(narrow(to_world[2]), {0, 0, 1});
    const Vec3 x = normalize_or(cross(normalize_or(narrow(to_world[1]), {0, 1, 0}), z), Basis::around(z).x);
    return {x, cross(z, x), z};
}

Transform framing(const Scene& scene, const Camera& camera) {
    Box box = measure(scene).bounds;
    if (box.empty() || is_zero(box.size())) box = {splat(-1), splat(1)};

    Transform transform;
    transform.rotation = {-15, 20, 0};
    const Basis axes = axes_of(to_matrix(transform));
    const Vec2 slope = half_extent(camera, scene.settings.width, scene.settings.height) * 0.9F;
    float distance = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 seen = axes.to_local(box.corner(corner) - box.centre());
        distance =
            maximum(distance, seen.z + maximum(absolute(seen.x) / slope.x, absolute(seen.y) / slope.y));
    }
    transform.translation = fused(axes.z, distance, box.centre());
    return transform;
}

kernel::CameraView compile_camera(const Camera& camera, const glm::dmat4& to_world, int width, int height) {
    return {narrow(to_world[3]),    axes_of(to_world),     half_extent(camera, width, height),
            camera.aperture_radius, camera.focus_distance, camera.projection == Projection::Orthographic};
}

kernel::CameraView compile_camera(const Scene& scene, const std::vector<Placement>& placements) {
    const std::optional<std::size_t> node = active_camera(scene);
    const Camera camera = node ? *scene.nodes[*node].camera : Camera{};
    const glm::dmat4 to_world = node ? placements[*node].to_world : to_matrix(framing(scene, camera));
    return compile_camera(camera, to_world, scene.settings.width, scene.settings.height);
}

} // namespace raystack
