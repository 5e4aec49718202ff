#include "compile/sky.h"

#include "compile/distribution.h"
#include "compile/texels.h"

#include <raystack/math/trigonometry.h>

#include <cstring>

namespace raystack {
namespace {

Color daylight(Vec3 direction) {
    const Color horizon = {0.72F, 0.76F, 0.82F};
    const Color zenith = {0.22F, 0.36F, 0.70F};
    const Color ground = {0.17F, 0.165F, 0.16F};
    const float nearness = square(square(1 - absolute(direction.y)));
    const Color gradient =
        direction.y >= 0 ? mix(zenith, horizon, nearness) : mix(ground, horizon, square(nearness));

    const Vec3 sun = normalize({-0.45F, 0.75F, 0.6F});
    const float glow = square(maximum(1 - (1 - dot(direction, sun)) / 0.04F, 0.0F));
    return gradient + Color{1, 0.92F, 0.8F} * (24 * glow);
}

float middle(int index, int count) {
    return (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
}

TextureData paint_sky() {
    TextureData image{256, 128, TexelFormat::Float};
    image.texels.resize(sizeof(Vec4) * image.width * image.height);
    std::uint8_t* next = image.texels.data();
    for (int y = 0; y < image.height; ++y) {
        const SineCosine down = sine_cosine(0.5F * middle(y, image.height));
        for (int x = 0; x < image.width; ++x, next += sizeof(Vec4)) {
            const SineCosine around = sine_cosine(middle(x, image.width) - 0.5F);
            const Color color = daylight({down.sine * around.cosine, down.cosine, down.sine * around.sine});
            const Vec4 texel = {color.x, color.y, color.z, 1};
            std::memcpy(next, &texel, sizeof texel);
        }
    }
    return image;
}

/// The mean, over each texel of a row, of the bilinearly filtered luminance. A bright texel spills into
/// its neighbours, so they must be sampled too.
std::vector<double> row_weights(const std::vector<Vec4>& texels, int width, int height, int y) {
    const auto at = [&](int x, int row) -> double {
        return luminance(texels[static_cast<std::size_t>(clamped(row, 0, height - 1)) * width + x].xyz());
    };
    std::vector<double> columns(width);
    for (int x = 0; x < width; ++x) columns[x] = (at(x, y - 1) + 6 * at(x, y) + at(x, y + 1)) / 8;
    std::vector<double> weights(width);
    for (int x = 0; x < width; ++x)
        weights[x] = (columns[(x + width - 1) % width] + 6 * columns[x] + columns[(x + 1) % width]) / 8;
    return weights;
}

} // namespace

const TextureAsset& default_sky() {
    static const TextureAsset sky = share(paint_sky());
    return sky;
}

ResidentSky make_sky(Memory& memory, const TextureAsset& asset) {
    const int width = asset->data.width;
    const int height = asset->data.height;
    std::vector<Vec4> texels = linear_texels(asset->data);

    std::vector<float> column_cdfs;
    std::vector<double> rows(height);
    double sphere = 0;
    for (int y = 0; y < height; ++y) {
        const double sine = sine_cosine(0.5F * middle(y, height)).sine;
        rows[y] = sine * append_cdf(column_cdfs, row_weights(texels, width, height, y));
        sphere += sine * width;
    }
    std::vector<float> row_cdf;
    ResidentSky sky{Arena(memory)};
    sky.mean_luminance = append_cdf(row_cdf, rows) / sphere;
    sky.view.image = {sky.arena.add(std::move(texels)),
                      nullptr,
                      width,
                      height,
                      kernel::Texels::Float,
                      kernel::Edge::Repeat,
                      kernel::Edge::Clamp};
    sky.view.row_cdf = sky.arena.add(std::move(row_cdf));
    sky.view.column_cdfs = sky.arena.add(std::move(column_cdfs));
    return sky;
}

} // namespace raystack
