#include "renderer/kernel/host_scene.h"
#include "renderer/kernel/random.h"

#include "bvh/builder.h"
#include "compile/extent.h"

#include <glm/matrix.hpp>
#include <gtest/gtest.h>

#include <deque>

namespace raystack::test {
namespace {

void add_triangle(MeshData& mesh, const TrianglePoints& corners) {
    const auto first = static_cast<U32>(mesh.positions.size());
    mesh.positions.insert(mesh.positions.end(), corners.begin(), corners.end());
    mesh.triangles.push_back({first, first + 1, first + 2});
}

/// Each primitive alone in a scene, so that no tree has a say in which is hit.
class BruteForce {
public:
    explicit BruteForce(const Scene& scene) {
        for (std::size_t object = 0; object < scene.nodes.size(); ++object) {
            const MeshAsset& mesh = scene.meshes[object].asset;
            for (U32 triangle = 0; triangle < (mesh ? mesh->data.triangles.size() : 1); ++triangle) {
                Scene alone = dark_stage();
                MeshData one;
                if (mesh) {
                    add_triangle(one, triangle_of(mesh->data, triangle));
                    // With no area, so that it is baked only if the whole mesh is.
                    one.triangles.resize(mesh->data.triangles.size(), {0, 0, 0});
                }
                (mesh ? add_object(alone, one, {}) : add_object(alone, Shape::Sphere, {})).transform =
                    scene.nodes[object].transform;
                scenes_.emplace_back(alone);
                ids_.emplace_back(object, triangle);
            }
        }
    }

    Hit nearest(const Ray& ray) const {
        Hit best{infinite(), -1, 0, {}};
        for (std::size_t i = 0; i < scenes_.size(); ++i)
            if (const Hit hit = scenes_[i].nearest(ray); hit.t < best.t)
                best = {hit.t, ids_[i].first, ids_[i].second, hit.local};
        return best;
    }

private:
    std::deque<HostScene> scenes_;
    std::vector<std::pair<int, U32>> ids_;
};

template <class MakeRay>
void expect_as_brute_force(const Scene& scene, MakeRay make_ray) {
    const HostScene host(scene);
    const HostScene binary(scene, kernel::BvhLayout::Binary);
    const BruteForce brute(scene);
    int hits = 0;
    for (int i = 0; i < 3000; ++i) {
        const Ray ray = make_ray(i);
        const Hit expected = brute.nearest(ray);
        for (const HostScene* walked : {&host, &binary}) {
            const Hit hit = walked->nearest(ray);
            ASSERT_EQ(std::tie(hit.t, hit.object, hit.triangle, hit.local),
                      std::tie(expected.t, expected.object, expected.triangle, expected.local));
            ASSERT_EQ(walked->any(ray), static_cast<bool>(expected));
        }
        hits += expected ? 1 : 0;
    }
    EXPECT_GT(hits, 500);
}

Transform random_transform(Random& random) {
    return {random.point() * 2, random.point() * 180, random.point() + Vec3{1.5F, -1.5F, 1.5F},
            random.point() * 0.3F};
}

TEST(Traversal, FindsWhatDoublePrecisionDoes) {
    Random random;
    int hits = 0;
    for (int i = 0; i < 3000; ++i) {
        const bool sphere = i % 2 == 0;
        Scene scene = dark_stage();
        const Transform transform = random_transform(random);
        add_object(scene, sphere ? Shape::Sphere : Shape::Plane, {}, transform);
        const Vec3 origin = random.point() * 4;
        const Ray ray = ray_along(origin, transform.translation + random.point() * 2 - origin);
        const glm::dmat4 inverse = glm::inverse(to_matrix(transform));
        const glm::dvec3 o = inverse * glm::dvec4(widen(ray.origin), 1);
        const glm::dvec3 d = inverse * glm::dvec4(widen(ray.direction), 0);

        double t = -o.y / d.y;
        double inside = 1 - std::max(std::abs(o.x + t * d.x), std::abs(o.z + t * d.z));
        if (sphere) {
            inside = std::pow(glm::dot(o, d), 2) - glm::dot(d, d) * (glm::dot(o, o) - 1);
            t = (-glm::dot(o, d) + std::sqrt(inside) * (glm::dot(o, o) > 1 ? -1 : 1)) / glm::dot(d, d);
        }
        if (std::abs(inside) < 1e-3) continue;
        const Hit hit = HostScene(scene).nearest(ray);
        ASSERT_EQ(static_cast<bool>(hit), inside > 0 && t > 0);
        if (!hit) continue;
        ASSERT_NEAR(hit.t, t, 1e-4);
        ++hits;
    }
    EXPECT_GT(hits, 500);
}

TEST(Traversal, MatchesBruteForceAmongInstancesSpheresAndBakedMeshes) {
    Random random;
    MeshData soup;
    for (int i = 0; i < 150; ++i) {
        const Vec3 at = random.point();
        const float size = i % 10 == 0 ? 1 : 0.2F;
        add_triangle(soup, {at, at + random.point() * size, at + random.point() * size});
    }
    Scene scene = dark_stage();
    for (int i = 0; i < 4; ++i) {
        add_object(scene, soup, {}, random_transform(random));
        add_object(scene, Shape::Sphere, {}, {random.point() * 3, random.point() * 90, {0.3F, 0.5F, 0.7F}});
        add_object(scene, i % 2 == 0 ? Shape::Box : Shape::Plane, {}, random_transform(random));
    }
    expect_as_brute_force(scene, [&](int i) {
        Ray ray = ray_along(random.point() * 3, random.direction());
        if (i % 3 == 0) ray.t_max = 3 * random.next();
        if (i % 3 == 1) ray.origin = ray.origin - ray.direction * 1e4F;
        return ray;
    });
}

TEST(Traversal, BreaksTiesByIdAmongCoplanarAndRepeatedTriangles) {
    Random random;
    const auto on_grid = [&] {
        return Vec3{std::floor(8 * random.next()), std::floor(8 * random.next()), 0};
    };
    MeshData sheet;
    for (int i = 0; i < 100; ++i) add_triangle(sheet, {on_grid(), on_grid(), on_grid()});
    for (int i = 0; i < 100; ++i) add_triangle(sheet, triangle_of(sheet, i % 10));
    Scene scene = dark_stage();
    for (const float x : {2.0F, 0.0F, 0.0F}) {
        add_object(scene, sheet, {}, {.translation = {x, 0, 0}});
        add_object(scene, Shape::Sphere, {}, {.translation = {4, 4, -1}});
    }
    expect_as_brute_force(scene, [&](int i) {
        const Vec3 direction = i % 2 == 0 ? Vec3{0, 0, i % 4 == 0 ? 1.0F : -1.0F} : random.direction();
        return ray_along((on_grid() + on_grid()) * 0.5F - direction * 3, direction);
    });
}

/// Ever smaller steps towards the origin along each axis, which a SAH splits off one at a time.
std::vector<Vec3> geometric_steps() {
    std::vector<Vec3> steps;
    for (int power = -40; power <= 40; ++power)
        for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}})
            steps.push_back(axis * std::ldexp(1.0F, power));
    return steps;
}

int depth_of(const Bvh& bvh, int node) {
    if (node < 0) return 0;
    return 1 +
           std::max(depth_of(bvh, bvh.nodes[node].children[0]), depth_of(bvh, bvh.nodes[node].children[1]));
}

TEST(Traversal, KeepsALopsidedTreeWithinItsDepthLimit) {
    std::vector<BvhItem> items;
    MeshData mesh;
    Scene scene = dark_stage();
    for (const Vec3 at : geometric_steps()) {
        const float size = max_component(at) / 8;
        items.push_back({{at - splat(size), at + splat(size)}, static_cast<U32>(items.size())});
        add_triangle(mesh, {at + Vec3{size, 0, 0}, at + Vec3{0, size, 0}, at - splat(size)});
        add_object(scene, Shape::Sphere, {}, {.translation = -at, .scale = splat(size)});
    }
    const Bvh bvh = build_bvh(items, {});
    EXPECT_LE(depth_of(bvh, bvh.root), kernel::bvh_depth_limit);
    EXPECT_GE(depth_of(bvh, bvh.root), kernel::bvh_depth_limit - 2) << "the input should press on the limit";

    add_object(scene, mesh, {});
    Random random;
    expect_as_brute_force(scene, [&](int i) {
        const Vec3 target = items[i % items.size()].box.centre() * (i % 2 == 0 ? 1.0F : -1.0F);
        const Vec3 direction = random.direction();
        return ray_along(target - direction * length(target), direction);
    });
}

TEST(Traversal, NoRayLeavesAClosedMeshThroughAnEdgeOrAVertex) {
    Random random;
    for (const Shape shape : {Shape::Box, Shape::Cylinder, Shape::Torus}) {
        for (const Transform& transform :
             {Transform{}, random_transform(random), Transform{{900, -50, 7}, {1, 2, 3}}}) {
            Scene scene = dark_stage();
            add_object(scene, shape, {}, transform);
            const HostScene host(scene);
            const MeshData& mesh = scene.meshes[0].asset->data;
            const glm::dmat4 to_world = to_matrix(transform);
            for (int i = 0; i < 30'000; ++i) {
                const TrianglePoints corners = triangle_of(mesh, i / 12 % mesh.triangles.size());
                const Vec3 target = mix(corners[i % 3], corners[(i + 1) % 3], i % 2 == 0 ? 0 : random.next());
                const Vec3 inside = Vec3{0.75F, 0, 0} + random.point() * (i % 4 < 2 ? 0 : 0.1F);
                const Vec3 origin = transform_point(to_world, inside);
                ASSERT_TRUE(host.nearest(ray_along(origin, transform_point(to_world, target) - origin))) << i;
            }
        }
    }
}

/// Objects from a millimetre to a kilometre across, at the origin and up to ten thousand sizes from it.
std::vector<Transform> sizes_and_places() {
    std::vector<Transform> transforms;
    for (const float size : {1e-3F, 1.0F, 1e3F}) {
        for (const float away : {0.0F, 30.0F, 1e4F})
            for (const Vec3 rotation : {Vec3{}, Vec3{20, 35, 50}})
                transforms.push_back({Vec3{0.6F, -0.7F, 0.4F} * (away * size), rotation, splat(size)});
    }
    return transforms;
}

/// Where a ray from three sizes away meets an object, near its middle.
Surface somewhere_on(const HostScene& host, const Transform& transform, Random& random) {
    const glm::dmat4 to_world = to_matrix(transform);
    const Vec3 origin = transform_point(to_world, normalize(random.point() + Vec3{0, 1.5F, 0}) * 3);
    return host.surface(
        ray_along(origin, transform_point(to_world, random.point() * Vec3{0.6F, 0, 0.6F}) - origin));
}

TEST(SpawnedRays, NeverHitTheSurfaceTheyLeave) {
    Random random;
    for (const Shape shape : {Shape::Plane, Shape::Sphere}) {
        for (Transform transform : sizes_and_places()) {
            for (const Vec3 stretch : {Vec3{1, 1, 1}, Vec3{3, 0.4F, -1}}) {
                transform.scale *= stretch;
                Scene scene = dark_stage();
                add_object(scene, shape, {}, transform);
                const HostScene host(scene);
                for (int i = 0; i < 5000; ++i) {
                    const Surface surface = somewhere_on(host, transform, random);
                    const Vec3 normal = surface.geometric_normal;
                    Vec3 direction = random.direction();
                    if (i % 2 == 0)
                        direction = direction - normal * (0.999F * dot(direction, normal)); // grazing
                    const Ray ray = surface.spawn(normalize(direction), RayKind::Diffuse);
                    const Hit hit = host.nearest(ray);
                    const bool enters = shape == Shape::Sphere && dot(ray.direction, normal) < 0;
                    ASSERT_EQ(static_cast<bool>(hit), enters)
                        << transform.scale.z << " at " << transform.translation.x;
                    if (enters && dot(ray.direction, normal) < -0.3F) {
                        ASSERT_GT(hit.t, 0.01F * std::abs(transform.scale.z));
                    }
                }
            }
        }
    }
}

TEST(SpawnedRays, DoNotSkipANeighbourThirtyTwoUlpsAway) {
    Random random;
    for (const Shape shape : {Shape::Plane, Shape::Sphere}) {
        for (const Transform& transform : sizes_and_places()) {
            const float size = transform.scale.x;
            const float gap = 0x1p-18F * (2 * size + length(transform.translation));
            Transform beneath = transform;
            if (shape == Shape::Sphere) beneath.scale = splat(size - gap);
            if (shape == Shape::Plane)
                beneath.translation = transform_point(to_matrix(transform), {0, -gap / size, 0});
            Scene scene = dark_stage();
            add_object(scene, shape, {}, transform);
            add_object(scene, shape, {}, beneath);
            const HostScene host(scene);
            for (int i = 0; i < 2000; ++i) {
                const Surface surface = somewhere_on(host, transform, random);
                const Vec3 inward = normalize(random.point() * 0.3F - surface.geometric_normal);
                const Hit hit = host.nearest(surface.spawn(inward, RayKind::Refract));
                ASSERT_EQ(hit.object, 1) << size << " at " << transform.translation.x;
                ASSERT_LT(hit.t, 2 * gap);
            }
        }
    }
}

} // namespace
} // namespace raystack::test
