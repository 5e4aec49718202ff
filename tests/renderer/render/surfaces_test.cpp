// Textures, holes, and the meshes that have tripped other renderers.
#include "renderer/render/on_device.h"

#include <cmath>

namespace raystack::test {
namespace {

ON_EACH_DEVICE(Surfaces);

constexpr Vec3 up = {0, 0, 1};

double from_srgb(int code) {
    return std::pow((code / 255.0 + 0.055) / 1.055, 2.4);
}

/// The mesh, seen head on at a point of its front, with a texture of one texel in one of its slots.
Scene textured(Material material, Id Material::* slot, const TextureData& image, MeshData mesh = quad(),
               const Transform& transform = {}) {
    Scene scene = dark_stage();
    material.*slot = add_texture(scene, image);
    add_object(scene, std::move(mesh), material, transform);
    view_line(scene, {0.3F, 0.1F, 1}, {0.3F, 0.1F, 0});
    return scene;
}

/// A normal map that gives `normal` everywhere.
TextureData tilted(Vec3 normal) {
    return float_image(1, {(normal + splat(1)) * 0.5F});
}

TEST_P(Surfaces, EachSlotMultipliesItsFactorByItsOwnChannels) {
    const TextureData image = byte_image(1, {51, 102, 204, 255});
    const Material material{.base_color = splat(0.5F),
                            .metallic = 0.5F,
                            .roughness = 0.5F,
                            .transmission = 0.5F,
                            .emission = splat(0.25F),
                            .emission_strength = 2};
    const auto through = [&](Id Material::* slot, std::string_view name) {
        return watched(first_ray(textured(material, slot, image)), name) * 2.0F;
    };
    const Color color = vec(from_srgb(51), from_srgb(102), from_srgb(204));
    EXPECT_TRUE(is_near(through(&Material::base_color_texture, "base_color"), color));
    EXPECT_TRUE(is_near(through(&Material::emission_texture, "emission"), color));
    EXPECT_FLOAT_EQ(through(&Material::transmission_texture, "transmission").x, 0.2F);
    EXPECT_FLOAT_EQ(through(&Material::roughness_texture, "roughness").x, 0.4F);
    EXPECT_FLOAT_EQ(through(&Material::metallic_texture, "metallic").x, 0.8F);
    EXPECT_FLOAT_EQ(through(&Material::metallic_texture, "roughness").x, 1);
    const Scene bumpy = textured({}, &Material::normal_texture, byte_image(1, {153, 102, 204, 255}));
    EXPECT_TRUE(is_near(watched(first_ray(bumpy), "normal"), normalize({0.2F, -0.2F, 0.6F})));
}

TEST_P(Surfaces, AnImageIsUprightAndFollowsItsUvSetAndTransform) {
    const std::vector<Color> corners = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
    const auto order_seen = [&](Texture lookup) {
        Scene scene = dark_stage();
        MeshData mesh = quad();
        mesh.uvs[1] = {{1, 1}, {0, 1}, {0, 0}, {1, 0}};
        lookup.filter = Filter::Nearest;
        Material material = emitter(splat(1));
        material.emission_texture = add_texture(scene, float_image(2, corners), lookup);
        add_object(scene, mesh, material);
        view_quad(scene);
        const Image image = render(scene);
        std::string order;
        for (const Color seen : {image.at(1, 1), image.at(6, 1), image.at(1, 6), image.at(6, 6)})
            order += std::to_string(std::ranges::find(corners, seen) - corners.begin());
        return order;
    };
    EXPECT_EQ(order_seen({}), "0123");
    EXPECT_EQ(order_seen({.uv_set = 1}), "1032");
    EXPECT_EQ(order_seen({.offset = {0, 0.5F}}), "2301");
    EXPECT_EQ(order_seen({.scale = {0.5F, 1}}), "0022");
    EXPECT_EQ(order_seen({.rotation = 90}), "2031") << "the UVs turn anticlockwise, so the image clockwise";
}

TEST_P(Surfaces, VertexColorsAndSlotsChooseTheColor) {
    Scene scene = dark_stage();
    MeshData mesh = quad();
    mesh.colors.assign(4, {0.5F, 0.25F, 1, 1});
    mesh.slots = {0, 1};
    add_object(scene, mesh, lambertian(splat(0.5F)));
    view_line(scene, {0.5F, 0, 1}, {0.5F, 0, 0});
    EXPECT_TRUE(is_near(watched(first_ray(scene), "base_color"), {0.25F, 0.125F, 0.5F}));
    view_line(scene, {-0.5F, 0, 1}, {-0.5F, 0, 0});
    EXPECT_TRUE(
        is_near(watched(first_ray(scene), "base_color"), Material{}.base_color * Color{0.5F, 0.25F, 1}));
}

TEST_P(Surfaces, AlphaLetsTheBackgroundThrough) {
    const auto expect_passing = [](AlphaMode mode, float cutoff, Id Material::* slot, bool has_alpha,
                                   float share) {
        Material material = lambertian({});
        material.alpha_mode = mode;
        material.alpha = 0.5F;
        material.alpha_cutoff = cutoff;
        const std::uint8_t alpha = has_alpha ? 204 : 255;
        Scene scene = textured(material, slot, byte_image(1, {0, 102, 0, alpha}, has_alpha));
        scene.environment.strength = 1;
        scene.settings.spp = 1024;
        view_quad(scene);
        EXPECT_TRUE(estimates(render(scene), splat(share)));
    };
    expect_passing(AlphaMode::Opaque, 0.5F, &Material::base_color_texture, true, 0);
    expect_passing(AlphaMode::Mask, 0.39F, &Material::base_color_texture, true, 0);
    expect_passing(AlphaMode::Mask, 0.41F, &Material::base_color_texture, true, 1);
    expect_passing(AlphaMode::Blend, 0.5F, &Material::base_color_texture, true, 0.6F);
    expect_passing(AlphaMode::Blend, 0.5F, &Material::alpha_texture, true, 0.6F);
    expect_passing(AlphaMode::Blend, 0.5F, &Material::alpha_texture, false, 0.8F);
}

TEST_P(Surfaces, BlendedLayersMultiplyAlongOneLineAndInItsShadow) {
    Material veil = lambertian({});
    veil.alpha_mode = AlphaMode::Blend;
    veil.alpha = 0.25F;
    for (const Integrator integrator : both_integrators) {
        Scene scene = dark_stage(integrator);
        scene.settings.spp = 2048;
        add_object(scene, quad(), lambertian(splat(1)));
        add_object(scene, Shape::Sphere, veil, {.translation = {0, 0, 4}, .scale = splat(2)});
        add_light(scene, {.type = LightType::Directional, .intensity = pi}, up, {});
        view_quad(scene);
        EXPECT_TRUE(estimates(render(scene), splat(0.75F * 0.75F)));
    }
}

/// A white wall at z = `side`, which faces whatever is added at the origin.
Scene wall_at(float side) {
    Scene scene = dark_stage();
    scene.settings.spp = 256;
    add_object(scene, quad(), lambertian(splat(1)), {.translation = {0, 0, side}});
    view_line(scene, {0.2F * side, 0, 0.5F * side}, {0, 0, side});
    return scene;
}

/// Of `quad()`, from a unit distance along its axis.
const double quad_form_factor = 4 / std::numbers::pi / std::sqrt(2) * std::atan(1 / std::sqrt(2));

/// With too many triangles to be baked into world space, so that rays meet it through its transform.
MeshData unbaked(MeshData mesh) {
    mesh.triangles.resize(64);
    return mesh;
}

TEST_P(Surfaces, AMirroredEmitterShinesAlongItsTransformedNormal) {
    for (const Vec3 scale : {Vec3{1, 1, 1}, Vec3{-1, 1, 1}, Vec3{1, 1, -1}, Vec3{-1, -1, -1}}) {
        for (const float side : {1.0F, -1.0F}) {
            Scene scene = wall_at(side);
            Node twin = add_object(scene, quad(), emitter(splat(1)), {.scale = scale});
            const Color expected = splat(side == scale.z ? 1 : 0) * quad_form_factor;
            EXPECT_TRUE(estimates(render(scene), expected));
            twin.id = "twin";
            twin.transform = {.translation = {0, 0, 3 * side}}; // behind the wall
            scene.nodes.push_back(twin);
            EXPECT_TRUE(estimates(render(scene), expected)) << "instanced";
            scene = wall_at(side);
            add_object(scene, unbaked(quad()), emitter(splat(1)), {.scale = scale});
            EXPECT_TRUE(estimates(render(scene), expected)) << "not baked";
        }
    }
}

TEST_P(Surfaces, ADoubleSidedEmitterShinesBothWays) {
    Material lamp = emitter(splat(1));
    lamp.double_sided = true;
    for (const float side : {1.0F, -1.0F}) {
        Scene scene = wall_at(side);
        add_object(scene, quad(), lamp);
        EXPECT_TRUE(estimates(render(scene), splat(1) * quad_form_factor));
    }
}

TEST_P(Surfaces, FacesWithoutAreaAddNoLight) {
    MeshData mesh = quad();
    mesh.positions.push_back({});
    mesh.uvs[0].clear();
    mesh.triangles = {{0, 0, 0}, {0, 1, 2}, {0, 4, 2}, {1, 1, 3}, {0, 2, 3}, {3, 3, 3}};
    Scene with = wall_at(1);
    Scene without = with;
    add_object(with, mesh, emitter(splat(1)));
    add_object(without, quad(), emitter(splat(1)));
    EXPECT_TRUE(same_bits(render(with), render(without)));
}

TEST_P(Surfaces, AMirroredNormalMapIsTheMirrorImage) {
    const Vec3 normal = normalize({0.3F, 0.4F, 1});
    MeshData with_tangents = quad();
    with_tangents.normals.assign(4, up);
    with_tangents.tangents.assign(4, {1, 0, 0, 1});
    for (const MeshData& mesh : {quad(), with_tangents, unbaked(quad()), unbaked(with_tangents)}) {
        for (const Vec3 scale : {Vec3{1, 1, 1}, Vec3{-1, 1, 1}, Vec3{1, -1, 1}}) {
            Scene scene = textured(lambertian(splat(1)), &Material::normal_texture, tilted(normal), mesh,
                                   {.scale = scale});
            EXPECT_TRUE(is_near(watched(first_ray(scene), "normal"), normal * scale));
            add_light(scene, {.type = LightType::Directional, .intensity = pi}, Vec3{2, 1, 2} * scale, {});
            EXPECT_TRUE(estimates(render(scene), splat(dot(normal, {2, 1, 2}) / 3)));
        }
    }
}

TEST_P(Surfaces, NormalScaleScalesTheTilt) {
    const Scene scene = textured({.normal_scale = 0.5F}, &Material::normal_texture, tilted({0.6F, 0, 0.8F}));
    EXPECT_TRUE(is_near(watched(first_ray(scene), "normal"), normalize({0.3F, 0, 0.8F})));
}

TEST_P(Surfaces, EqualUvsLeaveTheNormalUnperturbed) {
    MeshData mesh = quad();
    mesh.uvs[0].assign(4, {0.3F, 0.7F});
    const Scene scene = textured({}, &Material::normal_texture, tilted({0.6F, 0, 0.8F}), mesh);
    EXPECT_TRUE(is_near(watched(first_ray(scene), "normal"), up));
}

TEST_P(Surfaces, SmoothNormalsAreInterpolatedAndZeroOnesAreTheFaces) {
    const auto normal_with = [](const std::vector<Vec3>& normals, Vec3 scale) {
        Scene scene = dark_stage();
        MeshData mesh = quad();
        mesh.normals = normals;
        add_object(scene, mesh, {}, {.scale = scale});
        view_line(scene, {0.5F, 0, 1}, {0.5F, 0, 0});
        return watched(first_ray(scene), "normal");
    };
    const Vec3 left = {-0.6F, 0, 0.8F};
    const Vec3 right = {0.6F, 0, 0.8F};
    EXPECT_TRUE(is_near(normal_with({left, right, right, left}, splat(1)), normalize({0.3F, 0, 0.8F})));
    EXPECT_TRUE(is_near(normal_with({right, right, right, right}, {2, 1, 1}), normalize({0.3F, 0, 0.8F})));
    EXPECT_TRUE(is_near(normal_with(std::vector<Vec3>(4), splat(1)), up));
    EXPECT_TRUE(is_near(normal_with(std::vector(4, splat(NAN)), splat(1)), up));
}

} // namespace
} // namespace raystack::test
