#include "find/outliers.h"

#include <algorithm>
#include <cmath>

namespace raystack {

namespace {

constexpr float margin = 4;
constexpr int reach = 2;
constexpr std::size_t allowed_peers = 2;

float ranked(std::vector<float>& numbers, std::size_t rank) {
    std::ranges::nth_element(numbers, numbers.begin() + static_cast<std::ptrdiff_t>(rank));
    return numbers[rank];
}

/// Keeps a ratio in a black part of the picture from counting for more than it shows.
float faintest_of(std::span<const PixelSpread> pixels) {
    double sum = 0;
    for (const PixelSpread& pixel : pixels)
        sum += is_finite(pixel.mean) ? std::clamp(pixel.mean, 0.0F, 1e6F) : 0;
    return std::max(static_cast<float>(sum / static_cast<double>(pixels.size()) / 100), 1e-20F);
}

void keep_worst(std::vector<Outlier>& outliers, std::size_t most) {
    std::ranges::sort(outliers, {}, [](const Outlier& of) {
        return std::tuple(-of.severity, -of.usual, of.pixel.y, of.pixel.x);
    });
    outliers.resize(std::min(outliers.size(), most));
}

} // namespace

std::vector<Outlier> find_outliers(int width, int height, std::span<const PixelSpread> pixels,
                                   std::size_t most) {
    const float faintest = faintest_of(pixels);
    const auto at = [&](int x, int y) -> const PixelSpread& {
        return pixels[static_cast<std::size_t>(y) * width + x];
    };
    std::vector<Outlier> bright;
    std::vector<Outlier> dark;
    std::vector<float> means;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const PixelSpread& pixel = at(x, y);
            if (!is_finite(pixel.mean)) continue; // that is a finding
            std::size_t as_bright = 0;
            std::size_t as_dark = 0;
            means.clear();
            for (int row = std::max(y - reach, 0); row <= std::min(y + reach, height - 1); ++row) {
                for (int column = std::max(x - reach, 0); column <= std::min(x + reach, width - 1);
                     ++column) {
                    const PixelSpread& other = at(column, row);
                    if (&other == &pixel || !is_finite(other.mean)) continue;
                    means.push_back(other.mean);
                    as_bright += margin * std::max(other.brightest, faintest) > pixel.brightest ? 1 : 0;
                    as_dark += other.mean < margin * std::max(pixel.mean, faintest) ? 1 : 0;
                }
            }
            if (means.size() <= 2 * allowed_peers || std::min(as_bright, as_dark) > allowed_peers) continue;
            const float usual = std::max(ranked(means, means.size() / 2), faintest);
            if (as_bright <= allowed_peers)
                bright.push_back(
                    {{x, y}, pixel.brightest_sample, true, pixel.brightest, usual, pixel.brightest / usual});
            else
                dark.push_back({{x, y},
                                pixel.darkest_sample,
                                false,
                                pixel.darkest,
                                usual,
                                usual / std::max(pixel.mean, faintest)});
        }
    }
    keep_worst(bright, most);
    keep_worst(dark, most);
    bright.insert(bright.end(), dark.begin(), dark.end());
    return bright;
}

float suggested_clamp(const std::vector<Outlier>& outliers) {
    std::vector<float> usual;
    for (const Outlier& outlier : outliers)
        if (outlier.bright) usual.push_back(outlier.usual);
    if (usual.empty()) return 0;
    const double limit = 10.0 * ranked(usual, usual.size() / 2);
    const double unit = std::pow(10.0, std::floor(std::log10(limit)));
    return static_cast<float>(std::round(limit / unit) * unit);
}

} // namespace raystack
