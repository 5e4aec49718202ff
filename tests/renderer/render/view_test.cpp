// Cameras, and the environment that they see.
#include "renderer/render/on_device.h"

#include <cmath>

namespace raystack::test {
namespace {

ON_EACH_DEVICE(View);

/// Whether exactly the pixels of `lit` are white, and the rest black.
testing::AssertionResult shows_only(const Image& image, Rect lit) {
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (!is_near(image.at(x, y), splat(lit.contains(x, y) ? 1 : 0), 0.01))
                return testing::AssertionFailure() << x << "," << y << " is " << image.at(x, y).x;
        }
    }
    return testing::AssertionSuccess();
}

TEST_P(View, AnEmptySceneShowsItsEnvironment) {
    for (const Integrator integrator : both_integrators) {
        Scene scene = dark_stage(integrator);
        EXPECT_TRUE(estimates(render(scene), {}));
        scene.environment = {.color = {0.25F, 0.5F, 1}, .strength = 2};
        EXPECT_TRUE(estimates(render(scene), {0.5F, 1, 2}, 0));
        EXPECT_EQ(first_ray(scene).end, "miss");
    }
}

TEST_P(View, AnOrthographicCameraKeepsSizesAtAnyDistance) {
    for (const float distance : {1.0F, 100.0F}) {
        Scene scene = dark_stage();
        scene.settings.width = 16;
        add_object(scene, quad(), emitter(splat(1)), {.translation = {-4, 2, 0}, .scale = {2, 1, 1}});
        view(scene, {.projection = Projection::Orthographic, .height = 8}, {0, 0, distance}, {});
        EXPECT_TRUE(shows_only(render(scene), {2, 1, 4, 2}));
    }
}

TEST_P(View, TheFieldOfViewIsVertical) {
    Scene scene = dark_stage();
    scene.settings.width = 16;
    add_object(scene, quad(), emitter(splat(1)), {.translation = {4, -2, 0}, .scale = {2, 1, 1}});
    view(scene, {.fov = 60}, vec(0, 0, 4 / std::tan(30 * degree)), {});
    EXPECT_TRUE(shows_only(render(scene), {10, 5, 4, 2}));
}

TEST_P(View, ThePixelFilterIsABox) {
    Scene scene = dark_stage();
    scene.settings.spp = 64;
    add_object(scene, quad(), emitter(splat(1)), {.translation = {0.25F * 3 / 8, 0, 0}});
    view_quad(scene);
    const Image image = render(scene);
    EXPECT_EQ(image.at(0, 3).x, 5.0F / 8);
    EXPECT_EQ(image.at(1, 3).x, 1);
}

TEST_P(View, ALensKeepsItsFocalPlaneSharp) {
    Scene scene = dark_stage();
    add_object(scene, quad(), emitter(splat(1)), {.translation = {2, 2, 0}});
    view(scene, {.fov = 90, .aperture_radius = 0.5F, .focus_distance = 4}, {0, 0, 4}, {});
    EXPECT_TRUE(shows_only(render(scene), {5, 1, 2, 2}));
}

TEST_P(View, AnEdgeOutOfFocusCoversASegmentOfTheLens) {
    for (const float chord : {-0.5F, 0.0F, 0.6F}) {
        // Halfway to the focus, the cone of rays has half the lens's radius.
        Scene scene = dark_stage();
        scene.settings.spp = 1024;
        add_object(scene, quad(), emitter(splat(1)), {.translation = {1 + chord * 0.25F, 0, 2}});
        view(scene, {.fov = 0.001F, .aperture_radius = 0.5F, .focus_distance = 4}, {0, 0, 4}, {});
        const double share = (std::acos(chord) - chord * std::sqrt(1.0 - chord * chord)) / pi;
        EXPECT_TRUE(estimates(render(scene), splat(1) * share)) << chord;
    }
}

TEST_P(View, APanoramaHasUpAtTheTopAndXInTheMiddleAndTurnsAboutY) {
    std::vector<Color> texels;
    for (int row = 0; row < 4; ++row)
        for (int column = 0; column < 8; ++column) texels.push_back(vec(column, row, 1));
    const auto seen = [&](Vec3 direction, float rotation) {
        Scene scene = dark_stage();
        scene.environment = {EnvironmentType::Image,       splat(1), 1, rotation, {},
                             share(float_image(8, texels))};
        view_line(scene, {}, direction);
        return render(scene).at(0, 0);
    };
    EXPECT_TRUE(is_near(seen({1, 0, 0}, 0), {3.5F, 1.5F, 1}));
    EXPECT_TRUE(is_near(seen({0, 0, 1}, 0), {5.5F, 1.5F, 1})) << "facing +X, +Z is on the right";
    EXPECT_TRUE(is_near(seen({1, 1, 0}, 0), {3.5F, 0.5F, 1}));
    EXPECT_TRUE(is_near(seen({0, 0, -1}, 90), {3.5F, 1.5F, 1}));
    EXPECT_TRUE(is_near(seen({0, 0, 1}, -90), {3.5F, 1.5F, 1}));
}

TEST_P(View, APanoramaLightsASurfaceByItsIrradiance) {
    // Radiance 1 + x / 2 gives a surface facing n the irradiance pi (1 + n.x / 3).
    constexpr int height = 128;
    std::vector<Color> texels;
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < 2 * height; ++column) {
            const double x = std::sin(pi * (row + 0.5) / height) * -std::cos(pi * (column + 0.5) / height);
            texels.push_back(splat(1) * (1 + x / 2));
        }
    }
    for (const Integrator integrator : both_integrators) {
        Scene scene = dark_stage(integrator);
        scene.settings.spp = 1024;
        scene.environment = {
            EnvironmentType::Image, splat(1), 1, 90, {}, share(float_image(2 * height, texels))};
        add_object(scene, Shape::Sphere, lambertian(splat(0.5F)));
        for (const Vec3 normal : {Vec3{0, 0, -1}, Vec3{0.8F, 0, 0.6F}, Vec3{0, 1, 0}}) {
            view_line(scene, normal * 2.0F, {});
            EXPECT_TRUE(estimates(render(scene), splat(0.5F) * (1 - normal.z / 3)));
        }
    }
}

} // namespace
} // namespace raystack::test
