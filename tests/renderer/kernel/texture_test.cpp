#include "renderer/kernel/host_scene.h"
#include "renderer/kernel/random.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

namespace raystack::test {
namespace {

/// A square on which a point's x and y are its UV, with the image as both emission and transmission.
Scene papered(const TextureData& image, const Texture& lookup) {
    Scene scene = dark_stage();
    MeshData mesh = quad();
    for (std::size_t i = 0; i < 4; ++i) mesh.uvs[0][i] = {4 * mesh.positions[i].x, 4 * mesh.positions[i].y};
    Material material{.transmission = 1, .emission = splat(1)};
    material.emission_texture = material.transmission_texture = add_texture(scene, image, lookup);
    add_object(scene, mesh, material, {.scale = splat(4)});
    return scene;
}

Surface at(const HostScene& scene, float u, float v) {
    return scene.surface(ray_along({u, v, 1}, {0, 0, -1}));
}

double from_srgb(double code) {
    return code <= 0.04045 ? code / 12.92 : std::pow((code + 0.055) / 1.055, 2.4);
}

int wrap(int index, int size, Wrap mode) {
    if (mode == Wrap::Clamp) return std::clamp(index, 0, size - 1);
    while (index < 0 || index >= size) {
        if (mode == Wrap::Repeat) index += index < 0 ? size : -size;
        if (mode == Wrap::Mirror) index = (index < 0 ? -1 : 2 * size - 1) - index;
    }
    return index;
}

TEST(Textures, WrapAndFilterAsOpenGlDoes) {
    const std::vector<Color> texels = {splat(1), splat(7), splat(2), splat(9), splat(0), splat(4)};
    Random random;
    for (const Filter filter : {Filter::Linear, Filter::Nearest}) {
        for (const auto& [wrap_u, wrap_v] : {std::pair(Wrap::Repeat, Wrap::Clamp),
                                             {Wrap::Clamp, Wrap::Mirror},
                                             {Wrap::Mirror, Wrap::Repeat}}) {
            const Texture lookup{.wrap_u = wrap_u, .wrap_v = wrap_v, .filter = filter};
            const HostScene scene(papered(float_image(3, texels), lookup));
            for (int i = 0; i < 500; ++i) {
                const Vec3 uv = random.point() * 3;
                const auto tent = [&](double offset) {
                    return filter == Filter::Linear ? std::max(1 - std::abs(offset), 0.0)
                           : std::abs(offset) < 0.5 ? 1
                                                    : 0;
                };
                double expected = 0;
                for (int y = -8; y < 8; ++y) {
                    for (int x = -11; x < 11; ++x) {
                        expected += tent(3.0 * uv.x - x - 0.5) * tent(2.0 * uv.y - y - 0.5) *
                                    texels[3 * wrap(y, 2, lookup.wrap_v) + wrap(x, 3, lookup.wrap_u)].x;
                    }
                }
                ASSERT_NEAR(at(scene, uv.x, uv.y).emission.x, expected, 1e-4) << uv.x << ", " << uv.y;
            }
        }
    }
}

TEST(Textures, IntegersAreSrgbAsColorAndLinearAsData) {
    for (int code = 0; code < 256; ++code) {
        const auto wide = static_cast<std::uint16_t>(code * 256 + 255 - code % 7);
        TextureData shorts{1, 1, TexelFormat::Short, false, std::vector<std::uint8_t>(8)};
        std::memcpy(shorts.texels.data(), &wide, sizeof wide);
        const TextureData bytes = byte_image(1, {static_cast<std::uint8_t>(code), 0, 0, 255});
        for (const auto& [image, share] : {std::pair(bytes, code / 255.0), {shorts, wide / 65535.0}}) {
            const Surface surface = at(HostScene(papered(image, {})), 0.5F, 0.25F);
            ASSERT_FLOAT_EQ(surface.emission.x, static_cast<float>(from_srgb(share)));
            ASSERT_FLOAT_EQ(surface.material.transmission, static_cast<float>(share));
        }
    }
}

TEST(Textures, AreFilteredAfterDecoding) {
    const HostScene scene(papered(byte_image(2, {0, 0, 0, 255, 255, 255, 255, 255}), {}));
    EXPECT_NEAR(at(scene, 0.5F, 0.25F).emission.x, 0.5, 1e-5);
}

TEST(Textures, FloatsThatNoLightHasAreMended) {
    const HostScene scene(papered(float_image(1, {{-1, NAN, infinite()}}), {}));
    EXPECT_EQ(at(scene, 0.5F, 0.25F).emission, (Color{0, 0, 65504}));
}

} // namespace
} // namespace raystack::test
