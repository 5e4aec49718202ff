#include "scene/region.h"

#include <utility>

namespace raystack {
namespace {

/// The first pixel between two fractions of a side, and how many there are.
std::pair<int, int> span_between(float one, float other, int side) {
    const auto edge = [side](float fraction) {
        return to_int(fused(fraction, static_cast<float>(side), 0.5F));
    };
    const int first = clamped(edge(minimum(one, other)), 0, side - 1);
    return {first, clamped(edge(maximum(one, other)), first + 1, side) - first};
}

} // namespace

Rect region_of(const Settings& settings) {
    const auto [x, width] = span_between(settings.region_min.x, settings.region_max.x, settings.width);
    const auto [y, height] = span_between(settings.region_min.y, settings.region_max.y, settings.height);
    return {x, y, width, height};
}

void set_region(Settings& settings, Rect pixels) {
    const auto fractions = [&](int x, int y) {
        return Vec2{static_cast<float>(x) / static_cast<float>(settings.width),
                    static_cast<float>(y) / static_cast<float>(settings.height)};
    };
    settings.region_min = fractions(pixels.x, pixels.y);
    settings.region_max = fractions(pixels.x + pixels.width, pixels.y + pixels.height);
}

bool has_region(const Settings& settings) {
    return settings.region_min != Settings{}.region_min || settings.region_max != Settings{}.region_max;
}

void clear_region(Settings& settings) {
    settings.region_min = Settings{}.region_min;
    settings.region_max = Settings{}.region_max;
}

} // namespace raystack
