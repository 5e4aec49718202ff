#include "render/miss.h"

#include <raystack/kernel/traversal.h>

#include <algorithm>

namespace raystack {

namespace {

using Verdict = NearMiss::Verdict;

Vec3 as_vector(const Float3& numbers) {
    return {numbers[0], numbers[1], numbers[2]};
}

Float3 as_numbers(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

Vec3 to_world(const kernel::InstanceView& instance, Vec3 point) {
    return instance.to_world.times(point) + instance.to_world.column();
}

bool is_crossing(const NearMiss& miss) {
    return miss.verdict != Verdict::Beside && miss.verdict != Verdict::Behind;
}

/// A scaled sphere is tested in its own space, where t is the same.
NearMiss miss_of_sphere(const kernel::InstanceView& instance, const MissedRay& ray) {
    const Ray local =
        kernel::to_object(instance, {as_vector(ray.origin), as_vector(ray.direction), ray.t_max, {}});
    NearMiss miss =
        miss_sphere({as_numbers(local.origin), as_numbers(local.direction), ray.t_max, ray.t_hit}, {}, 1);
    if (is_crossing(miss)) miss.alpha = kernel::opacity({&instance, 0, as_vector(miss.point)});
    const Vec3 point = to_world(instance, as_vector(miss.point));
    const float t = miss.verdict == Verdict::Behind ? 0 : miss.t;
    if (!is_crossing(miss))
        miss.gap = length(point - fused(as_vector(ray.direction), t, as_vector(ray.origin)));
    miss.point = as_numbers(point);
    return miss;
}

NearMiss miss_of_mesh(const kernel::InstanceView& instance, std::size_t triangles, const MissedRay& ray) {
    NearMiss best;
    for (U32 triangle = 0; triangle < triangles; ++triangle) {
        const kernel::Corners at = instance.mesh.corners[triangle];
        const auto corner = [&](U32 vertex) {
            return as_numbers(to_world(instance, instance.mesh.positions[vertex]));
        };
        NearMiss miss = miss_triangle(ray, {corner(at.a), corner(at.b), corner(at.c)});
        miss.triangle = triangle;
        if (tells_more(miss, best)) best = miss;
    }
    if (is_crossing(best) && best.barycentrics)
        best.alpha = kernel::opacity({&instance, *best.triangle, as_vector(*best.barycentrics)});
    return best;
}

} // namespace

NearMiss nearest_miss(const Scene& scene, const ResidentScene& on_host, const MissedRay& ray,
                      std::size_t node) {
    NearMiss miss;
    const auto& nodes = on_host.object_nodes;
    if (const auto found = std::ranges::find(nodes, static_cast<std::int32_t>(node)); found != nodes.end()) {
        const kernel::InstanceView& instance = on_host.view.world.instances[found - nodes.begin()];
        const Mesh& mesh = *std::ranges::find(scene.meshes, scene.nodes[node].mesh, &Mesh::id);
        miss = mesh.shape == Shape::Sphere ? miss_of_sphere(instance, ray)
                                           : miss_of_mesh(instance, mesh.asset->data.triangles.size(), ray);
    }
    if (miss.verdict == Verdict::Overlooked && miss.alpha.value_or(1) < 1)
        miss.verdict = Verdict::Transparent;
    miss.object = display_name(scene.nodes.at(node));
    return miss;
}

} // namespace raystack
