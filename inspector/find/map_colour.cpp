#include "find/map_colour.h"

#include <algorithm>
#include <cmath>

namespace raystack {

Legend bias_legend(const Layer& map) {
    std::vector<float> sizes;
    for (std::size_t pixel = 0; pixel < map.values.size(); ++pixel)
        if (map.present[pixel] != 0 && !is_nan(map.values[pixel][0]))
            sizes.push_back(std::abs(map.values[pixel][0]));
    const auto most = sizes.begin() + std::ssize(sizes) * 19 / 20;
    std::ranges::nth_element(sizes, most);
    for (const float reach : {0.01F, 0.02F, 0.05F, 0.1F, 0.2F, 0.5F})
        if (sizes.empty() || *most <= reach) return {Legend::Kind::Signed, -reach, reach};
    return {Legend::Kind::Signed, -1, 1};
}

std::vector<Srgb8> colours_over(const Layer& map, const Legend& legend, std::span<const Srgb8> picture) {
    std::vector<Srgb8> colours = false_colour(map, legend);
    for (std::size_t pixel = 0; pixel < std::min(colours.size(), picture.size()); ++pixel) {
        const auto [red, green, blue] = picture[pixel];
        const int grey = (red + 2 * green + blue) / 10;
        for (std::uint8_t& channel : colours[pixel]) {
            if (map.present[pixel] == 0)
                channel = static_cast<std::uint8_t>(grey);
            else if (legend.kind == Legend::Kind::Signed)
                channel = static_cast<std::uint8_t>(std::clamp(channel + grey * 2 / 3 - 25, 0, 255));
        }
    }
    return colours;
}

} // namespace raystack
