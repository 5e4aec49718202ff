#include "render/fireflies.h"

#include "render/replay.h"
#include "scene/region.h"

namespace raystack {

std::vector<Outlier> explained_outliers(Device& device, const ResidentScene& scene,
                                        std::span<const FilmPixel> sums, std::size_t most) {
    std::vector<PixelSpread> spreads;
    spreads.reserve(sums.size());
    for (const FilmPixel& pixel : sums) {
        spreads.push_back({luminance(pixel.mean(pixel.next_sample)), pixel.brightest, pixel.darkest,
                           pixel.brightest_sample, pixel.darkest_sample});
    }
    const Rect region = region_of(scene.settings);
    std::vector<Outlier> outliers = find_outliers(region.width, region.height, spreads, most);
    for (Outlier& outlier : outliers) {
        outlier.pixel = {region.x + outlier.pixel.x, region.y + outlier.pixel.y};
        const Capture capture = replay_sample(device, scene, outlier.pixel, outlier.sample);
        outlier.culprit = culprit_of(outlier, build_ray_tree(capture, capture.tracks.at(0)));
    }
    return outliers;
}

} // namespace raystack
