#include "renderer/render/on_device.h"

#include "scene/region.h"
#include "support/error.h"

namespace raystack::test {
namespace {

ON_EACH_DEVICE(Region);

std::array<int, 4> numbers_of(Rect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

TEST(RegionOf, RoundsToAtLeastOnePixelWithCornersInEitherOrder) {
    const auto pixels = [](Vec2 one, Vec2 other) {
        return numbers_of(region_of({.width = 100, .height = 10, .region_min = one, .region_max = other}));
    };
    EXPECT_EQ(pixels({0, 0}, {1, 1}), (std::array{0, 0, 100, 10}));
    EXPECT_EQ(pixels({0.506F, 0.14F}, {0.204F, 0.86F}), (std::array{20, 1, 31, 8}));
    EXPECT_EQ(pixels({0.5F, 1}, {0.5F, 1}), (std::array{50, 9, 1, 1}));
}

TEST(RegionOf, GivesBackThePixelsThatWereSet) {
    Settings settings{.width = 16383, .height = 7};
    for (int x = 0; x < settings.width; ++x) {
        const Rect pixel{x, x % 7, 1, 1};
        set_region(settings, pixel);
        ASSERT_EQ(numbers_of(region_of(settings)), numbers_of(pixel));
    }
}

TEST_P(Region, HasTheBitsOfTheWholeFrameAndIsBlackOutside) {
    Scene scene = small_scene(source_path("scenes/box.rscene"));
    Image expected = render(scene);
    const Rect region{11, 5, 19, 23};
    for (int y = 0; y < expected.height; ++y)
        for (int x = 0; x < expected.width; ++x)
            if (!region.contains(x, y)) expected.pixels[y * expected.width + x] = {};

    set_region(scene.settings, region);
    for (const Tuning& tuning : {Tuning{}, Tuning{{4, 4}, 100}})
        EXPECT_TRUE(
            same_bits(finished_render(device(), device().load(scene), tuning).develop().image, expected));
    EXPECT_EQ(vec(trace(scene, {29, 27}).value.value()), expected.at(29, 27));
    EXPECT_THROW(trace(scene, {30, 27}), InputError);

    scene.settings.depth = 1;
    EXPECT_EQ(finished_render(device(), device().load(scene)).develop().rays,
              region.size() * scene.settings.spp);
}

TEST_P(Region, BoundsAScan) {
    Scene scene = dark_stage(Integrator::Whitted);
    scene.settings.stack = 1;
    add_object(scene, quad(), glass(0));
    view_quad(scene);
    set_region(scene.settings, {2, 3, 4, 2});
    const std::vector<Finding> findings = finished_scan(device(), device().load(scene));
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings[0].pixel, (Pixel{2, 3}));
    EXPECT_EQ(findings[0].count, 4U * 2 * scene.settings.spp);
}

} // namespace
} // namespace raystack::test
