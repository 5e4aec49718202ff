#include "renderer/render/on_device.h"

#include "render/pace.h"
#include "render/survey.h"

#include <cmath>

namespace raystack::test {
namespace {

ON_EACH_DEVICE(Sights);

/// From (0, 0, 5) down -Z. Pixel (x, y) looks along the line through (x - 4, 2 - y, 0).
const Viewpoint front{{{0, 0, 5}}, {.projection = Projection::Orthographic, .height = 5}, 9, 5};
constexpr std::size_t middle_pixel = 2 * 9 + 4;

Sight sight_of(Device& device, const Scene& scene, const Viewpoint& viewpoint, Eye eye = Eye::Observer,
               std::uint64_t band = UINT64_MAX) {
    Survey survey(device, device.load(scene), eye, viewpoint);
    while (!survey.finished()) survey.step(band);
    return std::move(survey).take();
}

TEST_P(Sights, GiveEachPixelsNodeAndDistance) {
    Scene scene = dark_stage();
    add_light(scene, {.radius = 1}, {0, 0, 3}, {});
    add_object(scene, Shape::Box, {}).visible = false;
    add_object(scene, Shape::Sphere, {}, {.scale = splat(1.25F)});
    add_object(scene, quad(), {}, {.translation = {-3, 2, -2}, .scale = splat(0.4F)});
    const Sight sight = sight_of(device(), scene, front);
    for (std::size_t i = 0; i < sight.node.size(); ++i) {
        const double off_axis = std::hypot(static_cast<int>(i % 9) - 4, static_cast<int>(i / 9) - 2);
        const int node = off_axis < 1.25 ? 2 : (i == 1 ? 3 : -1);
        EXPECT_EQ(sight.node[i], node);
        EXPECT_EQ(sight.clay[i] >> 24U, node < 0 ? 0 : 0xff);
        if (node == 2)
            EXPECT_NEAR(sight.distance[i], 5 - std::sqrt(1.25 * 1.25 - off_axis * off_axis), 1e-5);
        else
            EXPECT_FLOAT_EQ(sight.distance[i], node == 3 ? 7 : infinite());
    }
    EXPECT_EQ(sight_of(device(), scene, front, Eye::Camera).node, sight.node);
}

TEST_P(Sights, MeasureAlongEachRayOfAPerspectiveAndIgnoreItsAperture) {
    Scene scene = dark_stage();
    add_object(scene, quad(), {}, {.scale = splat(20)});
    const Sight sight = sight_of(device(), scene, {{{0, 0, 4}}, {.fov = 90, .aperture_radius = 1}, 4, 2});
    EXPECT_NEAR(sight.distance[0], 4 * std::hypot(1.5, 0.5, 1.0), 1e-5);
}

TEST_P(Sights, SeeThroughBacksOnlyToAFront) {
    Scene scene = dark_stage();
    add_object(scene, quad(), {}, {{0, 0, 2}, {0, 180, 0}, splat(1.5F)});
    add_object(scene, quad(), {}, {{0, 0, 1}, {0, 180, 0}, splat(1.5F)});
    add_object(scene, quad(), {}, {.scale = splat(0.5F)});
    EXPECT_EQ(sight_of(device(), scene, front).node[middle_pixel], 0);

    Viewpoint through = front;
    through.see_through = true;
    const Sight sight = sight_of(device(), scene, through);
    EXPECT_EQ(sight.node[middle_pixel], 2);
    EXPECT_NEAR(sight.distance[middle_pixel], 5, 1e-5);
    EXPECT_EQ(sight.node[middle_pixel + 1], 0);
    EXPECT_NEAR(sight.distance[middle_pixel + 1], 3, 1e-5);

    add_object(scene, quad(), emitter(splat(1)), {{0, 0, 0.5F}, {0, 180, 0}});
    EXPECT_EQ(sight_of(device(), scene, through).node[middle_pixel], 3);
}

TEST_P(Sights, TintClayFaintlyButShowEmittersAndMagentaPlainly) {
    const auto clay = [](const Material& material) {
        Scene scene = dark_stage();
        add_object(scene, quad(), material);
        const std::uint32_t pixel = sight_of(device(), scene, front).clay[middle_pixel];
        return std::array{pixel >> 16U & 0xffU, pixel >> 8U & 0xffU, pixel & 0xffU};
    };
    const auto red = clay(lambertian({1, 0, 0}));
    EXPECT_GT(red[0], red[1]);
    EXPECT_GT(red[1], red[0] * 3 / 4);
    const auto magenta = clay(lambertian({1, 0, 1}));
    EXPECT_GT(magenta[0], 128U);
    EXPECT_EQ(magenta, (std::array{magenta[0], 0U, magenta[0]}));
    EXPECT_GT(clay(emitter(splat(1)))[1], clay(lambertian(splat(1)))[1]);
}

TEST_P(Sights, AreTheSameInBandsAndAsOnTheCpu) {
    const Scene scene = small_scene(source_path("scenes/box.rscene"));
    const Viewpoint viewpoint{look_at({3, 3, 3}, {0, 1, 0}, {0, 1, 0}), {}, 83, 61, true};
    const Sight expected = sight_of(shared_device(DeviceChoice::Cpu), scene, viewpoint);
    const Sight sight = sight_of(device(), scene, viewpoint, Eye::Observer, 600);
    EXPECT_EQ(sight.clay, expected.clay);
    EXPECT_EQ(sight.distance, expected.distance);
    EXPECT_EQ(sight.node, expected.node);
}

TEST_P(Sights, OfNothingAreEmpty) {
    EXPECT_EQ(sight_of(device(), dark_stage(), front).node, std::vector(45, -1));
}

TEST(Pace, PicksTheFinestImageThatFitsItsBudget) {
    constexpr std::uint64_t million = 1'000'000;
    Pace pace(0.1, 1e-8);
    pace.report(1000, 1e-3);
    EXPECT_EQ(pace.divisor(million, million), 4) << "1.01 s in all, and 10.1 lies between 3 and 4 squared";
    EXPECT_EQ(pace.divisor(1000, million), 1);
    EXPECT_EQ(pace.divisor(1000, 30 * million), 2);
    pace.report(1, 1e6);
    EXPECT_EQ(pace.divisor(100 * Pace::fewest_pixels, 100 * Pace::fewest_pixels), 10);
}

} // namespace
} // namespace raystack::test
