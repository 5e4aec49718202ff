#include "renderer/render/on_device.h"

#include <cmath>

namespace raystack::test {
namespace {

ON_EACH_DEVICE(SoftLamps);

constexpr Color floor_albedo = {0.8F, 0.5F, 0.25F};
constexpr Color tint = {1, 0.5F, 2};
constexpr float candela = 7;
constexpr Vec3 downwards = {-90, 0, 0};

/// A floor at y = 0, seen at the origin from close by.
Scene bare_floor(Integrator integrator, const Material& material = lambertian(floor_albedo)) {
    Scene scene = dark_stage(integrator);
    scene.settings.spp = 512;
    add_object(scene, Shape::Plane, material, {.scale = splat(0.25F)});
    view_line(scene, {0, 0.1F, 0.1F}, {});
    return scene;
}

Scene lit_floor(Integrator integrator, Light light, const Transform& transform,
                const Material& material = lambertian(floor_albedo)) {
    Scene scene = bare_floor(integrator, material);
    light.color = tint;
    light.intensity = candela;
    scene.nodes.push_back({.id = "lamp", .transform = transform, .light = light});
    return scene;
}

Color floor_value(double irradiance) {
    return floor_albedo * tint * (irradiance / pi);
}

/// The irradiance under the corner of a parallel rectangle of unit radiance, by Lambert's contour integral.
double under_corner(double width, double depth, double height) {
    const auto edge = [&](double across, double along) {
        const double slant = std::hypot(across, height);
        return across / slant * std::atan(along / slant);
    };
    return (edge(width, depth) + edge(depth, width)) / 2;
}

TEST_P(SoftLamps, ARectangleGivesLambertsIrradiance) {
    const Light panel{.type = LightType::Area, .size = {3, 1}};
    for (const Integrator integrator : both_integrators) {
        EXPECT_TRUE(estimates(render(lit_floor(integrator, panel, {{0, 0.8F, 0}, downwards})),
                              floor_value(candela / 3 * 4 * under_corner(1.5, 0.5, 0.8))));
        EXPECT_TRUE(estimates(render(lit_floor(integrator, panel, {{1.5F, 2, 0.5F}, downwards})),
                              floor_value(candela / 3 * under_corner(3, 1, 2))));
    }
}

TEST_P(SoftLamps, ScaleResizesARectangleAndKeepsItsIntensityAndItsFront) {
    for (const Vec3 scale : {Vec3{3, 2, 5}, Vec3{-3, 2, 1}}) {
        const Scene scene =
            lit_floor(Integrator::Path, {.type = LightType::Area}, {{0, 1, 0}, downwards, scale});
        EXPECT_TRUE(estimates(render(scene), floor_value(candela / 6 * 4 * under_corner(1.5, 1, 1))));
    }
    const Scene flat =
        lit_floor(Integrator::Path, {.type = LightType::Area}, {{0, 1, 0}, downwards, {1, 0, 1}});
    EXPECT_EQ(device().load(flat)->warnings.size(), 1U);
    EXPECT_TRUE(estimates(render(flat), {}));
}

TEST_P(SoftLamps, ARectangleIsDarkFromBehind) {
    for (const Integrator integrator : both_integrators)
        EXPECT_TRUE(
            estimates(render(lit_floor(integrator, {.type = LightType::Area}, {{0, 1, 0}, -downwards})), {}));
}

TEST_P(SoftLamps, ARectangleMayLieOnACeilingButIsHiddenAboveIt) {
    for (const Integrator integrator : both_integrators) {
        Scene scene =
            lit_floor(integrator, {.type = LightType::Area, .size = {2, 2}}, {{0, 1.1F, 0}, downwards});
        add_object(scene, Shape::Plane, lambertian({}), {.translation = {0, 1.1F, 0}, .scale = splat(9)});
        EXPECT_TRUE(estimates(render(scene), floor_value(candela * under_corner(1, 1, 1.1))));
        scene.nodes.back().transform.translation.y = 1.09F;
        EXPECT_TRUE(estimates(render(scene), {}));
    }
}

TEST_P(SoftLamps, ABulbAboveTheHorizonLightsAsItsCentreWould) {
    for (const Integrator integrator : both_integrators) {
        for (const float radius : {1e-9F, 1e-5F, 0.1F, 1.9F}) {
            const Scene scene = lit_floor(integrator, {.radius = radius}, {{1.5F, 2, 0}, {}, splat(3)});
            EXPECT_TRUE(estimates(render(scene), floor_value(candela * 2 / std::pow(2.5, 3)))) << radius;
        }
    }
}

TEST_P(SoftLamps, ABulbShinesOnWhatIsInsideItFromAllRound) {
    for (const Integrator integrator : both_integrators) {
        for (const Vec3 centre : {Vec3{}, Vec3{0.5F, 1, 0}})
            EXPECT_TRUE(
                estimates(render(lit_floor(integrator, {.radius = 2}, {centre})), floor_value(candela / 4)));
    }
}

TEST_P(SoftLamps, ASpotWithARadiusKeepsItsCone) {
    // A bulb that fills the cone gives its radiance, I / (pi r^2), over the cone's projected solid angle.
    const Light spot{.type = LightType::Spot, .inner_angle = 20, .outer_angle = 20, .radius = 1};
    for (const Integrator integrator : both_integrators) {
        EXPECT_TRUE(estimates(render(lit_floor(integrator, spot, {{0, 2, 0}, downwards})),
                              floor_value(candela * std::pow(std::sin(20 * degree), 2)), 1e-4));
        EXPECT_TRUE(estimates(render(lit_floor(integrator, spot, {{0, 9, 0}, downwards})),
                              floor_value(candela / 81)));
    }
}

TEST_P(SoftLamps, ATinyRectangleIsAPointWithACosine) {
    const Light speck{.type = LightType::Area, .size = {1e-4F, 1e-4F}};
    for (const Integrator integrator : both_integrators)
        EXPECT_TRUE(estimates(render(lit_floor(integrator, speck, {{1.5F, 2, 0}, downwards})),
                              floor_value(candela * 0.8 * 0.8 / (2.5 * 2.5))));
}

TEST_P(SoftLamps, AMirrorShowsThemThroughEachOtherAndTheCameraDoesNot) {
    for (const Integrator integrator : both_integrators) {
        Scene scene = lit_floor(integrator, {.radius = 0.5F}, {{0, 1, -1}}, metal(splat(1), 0));
        add_light(scene, {.type = LightType::Area, .intensity = 3, .size = {2, 1}}, {0, 3, -3}, {});
        EXPECT_TRUE(estimates(render(scene), tint * (candela / (pi * 0.25)) + splat(3.0F / 2)));

        const Capture capture = trace(scene);
        const RayTree tree = build_ray_tree(capture, capture.tracks.at(0));
        EXPECT_TRUE(is_near(vec(tree.rays.at(1).contribution), vec(sample_value(capture.tracks.at(0)))));

        view_line(scene, {0, 0.1F, -0.1F}, {0, 1, -1});
        EXPECT_TRUE(estimates(render(scene), {}));
    }
}

TEST_P(SoftLamps, AGlossyFloorSeesABulbAsItSeesAnEmissiveSphere) {
    const Transform place{{0, 1, -1}, {}, splat(0.5F)};
    Scene sphere = bare_floor(Integrator::Path, metal(floor_albedo, 0.4F));
    sphere.settings.spp = 4096;
    add_object(sphere, Shape::Sphere, emitter(tint * (candela / (pi * 0.25))), place);
    Color expected{};
    const Image image = render(sphere);
    for (const Color pixel : image.pixels) expected += pixel / static_cast<float>(image.pixels.size());
    EXPECT_TRUE(
        estimates(render(lit_floor(Integrator::Path, {.radius = 0.5F}, place, metal(floor_albedo, 0.4F))),
                  expected, 1e-3));
}

} // namespace
} // namespace raystack::test
