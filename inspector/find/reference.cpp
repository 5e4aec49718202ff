#include "find/reference.h"

#include <algorithm>
#include <cmath>

namespace raystack {

Layer difference_layer(const Raster& picture, const Raster& reference) {
    Layer layer = Layer::blank(picture.width, picture.height);
    std::ranges::fill(layer.present, 1);
    for (std::size_t pixel = 0; pixel < layer.values.size(); ++pixel) {
        float& largest = layer.values[pixel][0];
        for (std::size_t channel = 0; channel < 3 && !is_nan(largest); ++channel) {
            const float a = picture.pixels[pixel][channel];
            const float b = reference.pixels[pixel][channel];
            if (a == b || (is_nan(a) && is_nan(b))) continue;
            if (const float distance = std::abs(a - b); !(distance <= largest)) largest = distance;
        }
    }
    return layer;
}

DifferenceSummary summarise(const Layer& difference, std::size_t most, int spacing) {
    DifferenceSummary summary;
    std::vector<std::pair<float, std::ptrdiff_t>> heap; // of the index's negative, so that ties go by row
    for (std::ptrdiff_t index = 0; index < std::ssize(difference.values); ++index) {
        const float distance = difference.values[index][0];
        if (distance == 0) continue;
        heap.emplace_back(is_nan(distance) ? INFINITY : distance, -index);
        if (is_finite(distance)) summary.root_mean_square += double{distance} * distance;
    }
    summary.differing = heap.size();
    summary.root_mean_square = std::sqrt(
        summary.root_mean_square / static_cast<double>(std::max<std::size_t>(difference.values.size(), 1)));

    std::ranges::make_heap(heap);
    for (; !heap.empty() && summary.worst.size() < most; heap.pop_back()) {
        std::ranges::pop_heap(heap);
        const auto index = -heap.back().second;
        const Pixel pixel{static_cast<int>(index % difference.width),
                          static_cast<int>(index / difference.width)};
        const auto is_near = [&](Pixel worse) {
            return std::abs(worse.x - pixel.x) <= spacing && std::abs(worse.y - pixel.y) <= spacing;
        };
        if (std::ranges::none_of(summary.worst, is_near)) summary.worst.push_back(pixel);
    }
    return summary;
}

} // namespace raystack
