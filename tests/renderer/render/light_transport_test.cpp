#include "renderer/render/on_device.h"

#include <cmath>

namespace raystack::test {
namespace {

ON_EACH_DEVICE(LightTransport);

constexpr Color albedo = {0.8F, 0.5F, 0.25F};
constexpr Color white = {1, 1, 1};

/// A Lambertian floor at y = 0, seen at (x, 0, 0) from close by.
Scene floor_at(float x, Integrator integrator) {
    Scene scene = dark_stage(integrator);
    add_object(scene, Shape::Plane, lambertian(albedo), {.translation = {x, 0, 0}, .scale = splat(0.25F)});
    view_line(scene, {x, 0.1F, 0.1F}, {x, 0, 0});
    return scene;
}

Scene furnace(Shape shape, const Material& material, Integrator integrator) {
    Scene scene = dark_stage(integrator);
    scene.environment.strength = 1;
    scene.settings.depth = 64;
    scene.settings.spp = 256;
    add_object(scene, shape, material);
    view(scene, {.projection = Projection::Orthographic, .height = 1.3F}, {2, 3, 4}, {});
    return scene;
}

/// By Fresnel's sine and tangent laws.
double reflectance(double incident, double refracted) {
    return (std::pow(std::sin(incident - refracted) / std::sin(incident + refracted), 2) +
            std::pow(std::tan(incident - refracted) / std::tan(incident + refracted), 2)) /
           2;
}

TEST_P(LightTransport, WhiteThingsVanishInAFurnace) {
    Material pane = glass(0);
    pane.thin_walled = true;
    for (const Shape shape : {Shape::Sphere, Shape::Box}) {
        int index = 0;
        for (const Material& material :
             {lambertian(white), metal(white, 0), plastic(white, 0), glass(0), pane})
            EXPECT_TRUE(estimates(render(furnace(shape, material, Integrator::Path)), white)) << index++;
    }
    for (const Material& material : {lambertian(white), metal(white, 0), plastic(white, 0)})
        EXPECT_TRUE(estimates(render(furnace(Shape::Sphere, material, Integrator::Whitted)), white));
}

TEST_P(LightTransport, ACornerVanishesInAFurnaceThroughManyBounces) {
    Scene scene = furnace(Shape::Sphere, lambertian(white), Integrator::Path);
    add_object(scene, Shape::Box, lambertian(white), {.translation = {0, -1.5F, 0}, .scale = {3, 1, 3}});
    add_object(scene, Shape::Box, lambertian(white), {.translation = {-1.5F, 0, 0}, .scale = {1, 3, 3}});
    EXPECT_TRUE(estimates(render(scene), white));
}

TEST_P(LightTransport, AnEmissiveEnclosureIsAGeometricSeriesInTheDepth) {
    Material wall = lambertian(albedo);
    wall.emission = {1, 2, 3};
    wall.double_sided = true;
    for (const Integrator integrator : both_integrators) {
        for (const Shape shape : {Shape::Box, Shape::Sphere}) {
            Scene scene = dark_stage(integrator);
            scene.settings.spp = integrator == Integrator::Path ? 128 : 1024;
            add_object(scene, shape, wall, {.scale = splat(2)});
            view(scene, {.fov = 20}, {0.1F, 0.2F, 0.3F}, {0, 0, -2});
            Color sum{};
            Color term = wall.emission;
            for (int depth = 1; depth <= (integrator == Integrator::Path ? 8 : 2); ++depth, term *= albedo) {
                sum += term;
                scene.settings.depth = depth;
                EXPECT_TRUE(estimates(render(scene), sum)) << "depth " << depth;
            }
        }
    }
}

TEST_P(LightTransport, APointLightFallsOffWithTheSquareOfTheDistance) {
    const Light lamp{.color = {1, 0.5F, 2}, .intensity = 7};
    for (const Integrator integrator : both_integrators) {
        for (const auto& [x, height] : {std::pair(0.0F, 1.0F), {0.0F, 4.0F}, {3.0F, 2.0F}}) {
            Scene scene = floor_at(x, integrator);
            add_light(scene, lamp, {0, height, 0}, {});
            const double distance = std::hypot(x, height);
            const double irradiance = 7 / (distance * distance) * (height / distance);
            EXPECT_TRUE(estimates(render(scene), albedo * lamp.color * (irradiance / pi)));
        }
    }
}

TEST_P(LightTransport, ASpotFadesBetweenItsConesAsInGltf) {
    const Light spot{.type = LightType::Spot, .intensity = 5, .inner_angle = 20, .outer_angle = 40};
    for (const Integrator integrator : both_integrators) {
        for (const double angle : {0.0, 19.0, 25.0, 35.0, 41.0}) {
            Scene scene = floor_at(static_cast<float>(std::tan(angle * degree)), integrator);
            add_light(scene, spot, {0, 1, 0}, {});
            const double cosine = std::cos(angle * degree);
            const double ramp =
                (cosine - std::cos(40 * degree)) / (std::cos(20 * degree) - std::cos(40 * degree));
            const double irradiance = 5 * std::pow(std::clamp(ramp, 0.0, 1.0), 2) * std::pow(cosine, 3);
            EXPECT_TRUE(estimates(render(scene), albedo * (irradiance / pi))) << angle;
        }
    }
}

TEST_P(LightTransport, ADirectionalLightFollowsTheCosineAndCastsAShadow) {
    for (const Integrator integrator : both_integrators) {
        Scene scene = floor_at(0, integrator);
        add_light(scene, {.type = LightType::Directional, .intensity = 3}, {4, 3, 0}, {});
        EXPECT_TRUE(estimates(render(scene), albedo * (3 * 0.6 / pi)));
        add_object(scene, Shape::Sphere, lambertian({}), {.translation = {40, 30, 0}});
        EXPECT_TRUE(estimates(render(scene), {}));
    }
}

TEST_P(LightTransport, ManyLightsAddUp) {
    for (const Integrator integrator : both_integrators) {
        for (const int count : {3, 20}) {
            Scene scene = floor_at(0, integrator);
            scene.settings.spp = 256;
            double irradiance = 0;
            for (int i = 1; i <= count; ++i) {
                const auto size = static_cast<float>(i);
                add_light(scene, {.intensity = size}, {size / 4, 2, 0}, {});
                irradiance += i * 2 / std::pow(std::hypot(i / 4.0, 2), 3);
            }
            EXPECT_TRUE(estimates(render(scene), albedo * (irradiance / pi))) << count;
        }
    }
}

TEST_P(LightTransport, ARectangularLightGivesItsFormFactor) {
    // From a point below one corner of an a by b rectangle, at unit height.
    const auto from_corner = [](double a, double b) {
        const auto half = [](double p, double q) {
            return p / std::hypot(1, p) * std::atan(q / std::hypot(1, p));
        };
        return (half(a, b) + half(b, a)) / (2 * pi);
    };
    for (const Integrator integrator : both_integrators) {
        for (const float x : {0.0F, 1.0F, 4.0F}) {
            Scene scene = floor_at(x, integrator);
            scene.settings.spp = 256;
            add_object(scene, Shape::Plane, emitter(splat(5)), {{0, 2, 0}, {180, 0, 0}, {2, 1, 1}});
            const double form_factor = 2 * (from_corner((2 + x) / 2, 0.5) + from_corner((2 - x) / 2, 0.5));
            EXPECT_TRUE(estimates(render(scene), albedo * (5 * form_factor))) << x;
        }
    }
}

TEST_P(LightTransport, ASphericalLightGivesItsFormFactor) {
    for (const Integrator integrator : both_integrators) {
        for (const float radius : {0.002F, 0.5F, 1.7F}) {
            Scene scene = floor_at(1.5F, integrator);
            scene.settings.spp = 256;
            add_object(scene, Shape::Sphere, emitter(splat(5)), {{0, 2, 0}, {10, 20, 30}, splat(radius)});
            const double form_factor = std::pow(radius / 2.5, 2) * (2 / 2.5);
            EXPECT_TRUE(estimates(render(scene), albedo * (5 * form_factor))) << radius;
        }
    }
}

/// Glass from y = -0.5 to 0.5 above a glowing floor, seen at that angle to its normal.
Scene slab(double angle, Integrator integrator) {
    Scene scene = dark_stage(integrator);
    scene.settings.depth = 16;
    scene.settings.spp = 256;
    add_object(scene, Shape::Box, glass(0), {.scale = {20, 0.5F, 20}}).name = "slab";
    add_object(scene, Shape::Plane, emitter(white), {.translation = {0, -1, 0}, .scale = splat(40)});
    view_line(scene, vec(-std::sin(angle), 0.5 + std::cos(angle), 1), {0, 0.5F, 1});
    return scene;
}

TEST_P(LightTransport, ACapturedSlabObeysSnellAndFresnel) {
    for (const Integrator integrator : both_integrators) {
        for (const double incident : {10 * degree, 56.31 * degree, 80 * degree}) {
            const double refracted = std::asin(std::sin(incident) / 1.5);
            const Capture capture = trace(slab(incident, integrator));
            int leaving = 0;
            for (const Track& track : capture.tracks) {
                const std::vector<TracedRay> rays = build_ray_tree(capture, track).rays;
                for (const TracedRay& ray : rays) {
                    if (ray.depth > 3 || ray.kind == RayKind::Shadow) continue;
                    const bool inside = ray.object == "slab" && ray.parent;
                    const double angle = inside ? refracted : incident;
                    const double rise = std::copysign(std::cos(angle), ray.direction[1]);
                    ASSERT_TRUE(is_near(vec(ray.direction), vec(std::sin(angle), rise, 0)));
                    if (ray.parent) {
                        const bool turned = ray.direction[1] * rays[*ray.parent].direction[1] < 0;
                        ASSERT_EQ(ray.kind, turned ? RayKind::Reflect : RayKind::Refract);
                    }
                    if (inside) {
                        ASSERT_NEAR(*ray.t, 1 / std::cos(refracted), 1e-4);
                    }
                    if (ray.object == "slab") {
                        ASSERT_NEAR(watched(ray, "fresnel").x, reflectance(incident, refracted), 1e-5);
                    }
                    leaving += ray.depth == 3 && ray.kind == RayKind::Refract ? 1 : 0;
                }
            }
            EXPECT_GT(leaving, 50);
        }
    }
}

TEST_P(LightTransport, ASlabTransmitsTheSumOfItsInnerReflections) {
    for (const double incident : {10 * degree, 70 * degree}) {
        const double r = reflectance(incident, std::asin(std::sin(incident) / 1.5));
        const Color expected = white * ((1 - r) / (1 + r));
        EXPECT_TRUE(estimates(render(slab(incident, Integrator::Path)), expected));
        // The Whitted tracer drops a branch below 1/1024, which inside the glass stands for ior^2 as much.
        EXPECT_TRUE(
            estimates(render(slab(incident, Integrator::Whitted)), expected, 2.25 / 1024 / expected.x));
    }
}

} // namespace
} // namespace raystack::test
