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

/// The mean luminance of each SkyPatch in a row.
std::vector<double> patch_means(const std::vector<Vec4>& texels, int width, int height, int row) {
    const auto at = [&](int x, int y) -> double {
        return luminance(
            texels[static_cast<std::size_t>(clamped(y, 0, height - 1)) * width + x % width].xyz());
    };
    std::vector<double> means(width);
    for (int x = 0; x < width; ++x)
        means[x] = (at(x, row - 1) + at(x + 1, row - 1) + at(x, row) + at(x + 1, row)) / 4;
    return means;
}

/// The share of the sphere that a row of patches covers.
double share_of_row(int row, int height) {
    const auto cosine = [&](float y) -> double {
        return sine_cosine(0.5F * clamped(y / static_cast<float>(height), 0.0F, 1.0F)).cosine;
    };
    return std::max(cosine(static_cast<float>(row) - 0.5F) - cosine(static_cast<float>(row) + 0.5F), 1e-12) /
           2;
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

    ResidentSky sky{Arena(memory)};
    for (int row = 0; row <= height; ++row) {
        const std::vector<double> means = patch_means(texels, width, height, row);
        sky.mean_luminance +=
            share_of_row(row, height) * std::accumulate(means.begin(), means.end(), 0.0) / width;
    }

    // A material's own samples find the dim, broad parts well enough, so light samples lean to the bright
    // ones (Karlik et al., "MIS Compensation", 2019). They only lean, since a tracer may have no other
    // samples.
    std::vector<float> column_cdfs;
    std::vector<double> rows;
    for (int row = 0; row <= height; ++row) {
        std::vector<double> weights = patch_means(texels, width, height, row);
        for (double& weight : weights) weight = std::max(weight - sky.mean_luminance, weight / 8);
        rows.push_back(share_of_row(row, height) * append_cdf(column_cdfs, weights));
    }
    std::vector<float> row_cdf;
    append_cdf(row_cdf, rows);
    sky.view = {.width = width,
                .height = height,
                .texels = sky.arena.add(std::move(texels)),
                .row_cdf = sky.arena.add(std::move(row_cdf)),
                .column_cdfs = sky.arena.add(std::move(column_cdfs))};
    return sky;
}

} // namespace raystack
