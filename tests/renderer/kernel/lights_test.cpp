#include "renderer/kernel/chi_square.h"
#include "renderer/kernel/host_scene.h"

namespace raystack::test {
namespace {

/// A point at the origin that faces +Z.
Surface receiver() {
    Scene scene = dark_stage();
    add_object(scene, quad(), {}, {.scale = splat(0.01F)});
    return HostScene(scene).surface(ray_along({0, 0, 1}, {0, 0, -1}));
}

/// Whether the light samples that arrive follow the density that a ray in their direction is told, and
/// carry that density and the radiance that the ray finds.
testing::AssertionResult is_sampled_by_its_pdf(const Scene& scene, double height = 2) {
    const HostScene host(scene);
    const Surface from = receiver();
    constexpr float rim = -1;
    const auto look = [&](Vec3 direction) -> std::pair<float, Color> {
        const Context context = host.context();
        const Ray ray = from.spawn(direction, RayKind::Diffuse);
        const Hit hit = host.nearest(ray);
        if (!hit) return {context.environment_pdf(from, direction), context.environment(direction)};
        const Surface there = context.surface(ray, hit);
        // The density has a pole at a silhouette, which no quadrature resolves; that rim is left out.
        if (dot(there.wo, there.geometric_normal) < 0.1F) return {rim, {}};
        return {context.light_pdf(from, hit, there), there.emission};
    };
    U32 draws = 0;
    double solid_angle = 0;
    double in_dispute = 0;
    const auto draw = [&](Random&) -> std::optional<Vec3> {
        Context context = host.context(draws++);
        const LightSample light = context.sample_light(from, context.choose_light(from));
        if (!(light.pdf > 0) || host.any(light.shadow_ray)) return {};
        const auto [pdf, radiance] = look(light.shadow_ray.direction);
        if (pdf == rim) return {};
        if (std::abs(pdf / light.pdf - 1) > 0.01F ||
            length(radiance - light.radiance) > 0.01F * length(radiance))
            in_dispute += 1 / light.pdf;
        solid_angle += 1 / light.pdf;
        return light.shadow_ray.direction;
    };
    const testing::AssertionResult result =
        follows_on_sphere(draw, [&](Vec3 w) { return std::max(look(w).first, 0.0F); }, height);
    // A sample on a silhouette, or on a texel's border, may round to the other side.
    if (in_dispute > solid_angle / 500)
        return testing::AssertionFailure()
               << "samples and rays disagree on " << in_dispute / solid_angle << " of the light";
    return result;
}

Scene lit_by(Shape shape, const Transform& transform) {
    Scene scene = dark_stage();
    Material lamp = emitter({1, 2, 3});
    lamp.double_sided = true;
    add_object(scene, shape, lamp, transform);
    return scene;
}

TEST(Lights, AUniformEnvironment) {
    Scene scene = dark_stage();
    scene.environment.strength = 2;
    EXPECT_TRUE(is_sampled_by_its_pdf(scene));
}

TEST(Lights, AnImageEnvironmentAtAnyRotation) {
    Random random;
    std::vector<Color> texels(std::size_t{13} * 7);
    for (Color& texel : texels) texel = absolute(random.point()) * (random.next() < 0.3F ? 0.0F : 1.0F);
    texels[30] = splat(40);
    Scene scene = dark_stage();
    for (const float rotation : {0.0F, -130.0F}) {
        scene.environment = {EnvironmentType::Image,        splat(1), 1, rotation, {},
                             share(float_image(13, texels))};
        EXPECT_TRUE(is_sampled_by_its_pdf(scene)) << rotation;
    }
    scene.environment = {EnvironmentType::Sky};
    EXPECT_TRUE(is_sampled_by_its_pdf(scene));
}

TEST(Lights, TrianglesOfUnequalSizeAndBrightnessUnderAShear) {
    Scene scene = dark_stage();
    const MeshData mesh{.positions = {{-1, -1, 0}, {2, -1, 0}, {0, 0.5F, 0}, {-1, 1, 0.5F}, {1, 2, 0}},
                        .triangles = {{0, 2, 1}, {0, 3, 2}, {2, 3, 4}},
                        .slots = {0, 1, 2}};
    Node& lamp =
        add_object(scene, mesh, emitter({1, 1, 1}), {{0, 0, 2}, {10, 20, 30}, {-1, 1.5F, 1}, {0.4F, 0, 0}});
    lamp.materials.emplace_back("bright");
    scene.materials.push_back({.id = "bright", .emission = {9, 5, 1}});
    EXPECT_TRUE(is_sampled_by_its_pdf(scene, 1));
}

TEST(Lights, ASphereFromFarNearAndInside) {
    EXPECT_TRUE(is_sampled_by_its_pdf(lit_by(Shape::Sphere, {{0.1F, 0, 50}, {}, splat(0.5F)}), 1e-4));
    EXPECT_TRUE(is_sampled_by_its_pdf(lit_by(Shape::Sphere, {{1, 0, 2}, {20, 30, 40}, {-2, 2, 2}})));
    EXPECT_TRUE(is_sampled_by_its_pdf(lit_by(Shape::Sphere, {{1, 0, 1}, {}, splat(2)})));
}

TEST(Lights, AnEllipsoidFromOutsideAndInside) {
    EXPECT_TRUE(is_sampled_by_its_pdf(lit_by(Shape::Sphere, {{0, 0, 3}, {20, 30, 40}, {2, 1, 0.5F}}), 0.3));
    EXPECT_TRUE(is_sampled_by_its_pdf(lit_by(Shape::Sphere, {{0.5F, 0, 0}, {20, 30, 40}, {3, 1, 2}})));
}

TEST(Lights, SeveralKindsThatHideEachOther) {
    Scene scene = lit_by(Shape::Box, {{2, 0, 3}, {20, 30, 0}});
    add_object(scene, Shape::Sphere, emitter(splat(30)), {.translation = {0.5F, 0, 2}});
    scene.environment.strength = 0.1F;
    EXPECT_TRUE(is_sampled_by_its_pdf(scene));
}

TEST(Lights, ACrowdOfPanelsThatFaceEveryWay) {
    Random random;
    Scene scene = dark_stage();
    for (int i = 0; i < 24; ++i) {
        add_object(scene, Shape::Plane, emitter(splat(1 + 5 * random.next())),
                   {random.direction() * 3, random.point() * 180, splat(0.6F)});
    }
    EXPECT_TRUE(is_sampled_by_its_pdf(scene));
}

TEST(Lights, OfManyAlikeTheChoiceFollowsWhatArrives) {
    Scene scene = dark_stage();
    std::vector<Vec3> places;
    for (int row = -6; row < 6; ++row)
        for (int column = -6; column < 6; ++column)
            places.push_back({static_cast<float>(column) + 0.3F, static_cast<float>(row) + 0.6F, 1});
    for (const Vec3 place : places) add_light(scene, {.intensity = 1}, place, {});
    const auto irradiance = [](Vec3 place) { return place.z / std::pow(length(place), 3.0); };
    double exact = 0;
    double uniform_squares = 0;
    for (const Vec3 place : places) {
        exact += irradiance(place);
        uniform_squares += std::pow(irradiance(place), 2) * static_cast<double>(places.size());
    }

    const HostScene host(scene);
    const Surface from = receiver();
    constexpr U32 draws = 100'000;
    double mean = 0;
    double squares = 0;
    for (U32 draw = 0; draw < draws; ++draw) {
        Context context = host.context(draw);
        const LightSample light = context.sample_light(from, context.choose_light(from));
        const double estimate = light.radiance.x * light.shadow_ray.direction.z / light.pdf;
        mean += estimate / draws;
        squares += estimate * estimate / draws;
    }
    EXPECT_NEAR(mean, exact, 0.01 * exact);
    EXPECT_LT(squares - exact * exact, (uniform_squares - exact * exact) / 5);
}

TEST(Lights, AreChosenWithTheStatedChanceAndTheStrongMoreOften) {
    Scene scene = dark_stage();
    for (const float intensity : {1.0F, 0.0F, 100.0F, 10.0F, 1e-6F})
        add_light(scene, {.intensity = intensity}, {0, 0, 1}, {});
    const HostScene host(scene);
    ASSERT_EQ(host.context().light_count(), 4);
    const Surface from = receiver();
    std::array<float, 4> chances{};
    U32 draws = 0;
    const auto draw = [&](Random& random) {
        const LightChoice choice = host.context(draws++).choose_light(from);
        chances.at(choice.index) = choice.chance;
        return Vec2{random.next(), (static_cast<float>(choice.index) + random.next()) / 4};
    };
    EXPECT_TRUE(
        follows_on_square(draw, [&](Vec2 p) { return 4 * chances.at(std::min(to_int(4 * p.y), 3)); }));
    EXPECT_GT(chances[1], chances[2]);
    EXPECT_GT(chances[2], chances[0]);
    EXPECT_GT(chances[3], 0.1F);
}

} // namespace
} // namespace raystack::test
