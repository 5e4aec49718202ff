#include "image/tone_map.h"

#include <tbb/parallel_for.h>

#include <array>
#include <bit>
#include <cmath>
#include <span>

namespace raystack {
namespace {

constexpr float middle_grey = 0.18F;

/// The sRGB curve from 0 to 1, sampled finely enough to be within 0.03 of a code where it is steepest.
class SrgbTable {
public:
    SrgbTable() {
        for (int step = 0; step <= steps; ++step) {
            const double linear = static_cast<double>(step) / steps;
            const double encoded =
                linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
            codes_[step] = static_cast<std::uint8_t>(std::lround(255 * encoded));
        }
    }

    /// `linear` is neither negative nor a NaN.
    std::uint8_t operator()(float linear) const {
        return codes_[static_cast<int>(fused(minimum(linear, 1.0F), steps, 0.5F))];
    }

private:
    static constexpr int steps = 65535;
    std::array<std::uint8_t, steps + 1> codes_{};
};

Color reinhard(Color color) {
    return {color.x / (1 + color.x), color.y / (1 + color.y), color.z / (1 + color.z)};
}

/// A toe and a shoulder on the largest channel. Scaling all three alike and mixing in white both keep the
/// hue, which a curve per channel does not.
Color filmic(Color color) {
    constexpr float toe_low = 0.015F;
    constexpr float toe_high = 0.04F;
    constexpr float gain = (middle_grey + toe_high) / (middle_grey + toe_low);
    constexpr float knee = 0.45F;
    constexpr float half_bleached = 4; // the light lost to the shoulder at which a colour is half white

    const float input = max_component(color);
    const float toe = gain * (input + toe_low) / (input + toe_high);
    const float peak = input * toe;
    if (peak <= knee) return color * toe;

    const float output = 1 - square(1 - knee) / (peak + 1 - 2 * knee);
    const float lost = square(peak - output);
    return mix(color * (output / input), splat(output), lost / (lost + square(half_bleached)));
}

template <class Curve>
std::vector<std::uint8_t> develop(const Image& image, float exposure, Curve curve) {
    static const SrgbTable srgb;
    const float gain = std::exp2(exposure);
    // Both comparisons turn a NaN into a bound, and the upper one keeps the curves' squares finite.
    const auto expose = [gain](float value) { return minimum(1e9F, maximum(0.0F, value * gain)); };

    std::vector<std::uint8_t> bytes(3 * image.pixels.size());
    using Run = tbb::blocked_range<std::size_t>;
    tbb::parallel_for(Run(0, image.pixels.size(), 1 << 14), [&](const Run& run) {
        std::uint8_t* out = &bytes[3 * run.begin()];
        for (const Color pixel : std::span(image.pixels).subspan(run.begin(), run.size())) {
            const bool invalid = std::isunordered(pixel.x, pixel.y) || std::isnan(pixel.z);
            const Color shown =
                invalid ? Color{1, 0, 1} : curve(Color{expose(pixel.x), expose(pixel.y), expose(pixel.z)});
            *out++ = srgb(shown.x);
            *out++ = srgb(shown.y);
            *out++ = srgb(shown.z);
        }
    });
    return bytes;
}

/// Counts positive values by their leading bits, which makes 32 bins a stop.
class Histogram {
public:
    void add(float value) {
        ++counts_[std::bit_cast<std::uint32_t>(value) >> dropped_bits];
        ++total_;
    }

    bool empty() const { return total_ == 0; }

    float percentile(std::size_t percent) const {
        std::uint32_t bin = 0;
        for (std::size_t seen = counts_[0]; 100 * seen < percent * total_;) seen += counts_[++bin];
        return std::bit_cast<float>(bin << dropped_bits | 1U << (dropped_bits - 1));
    }

private:
    static constexpr int dropped_bits = 18;
    std::array<std::uint32_t, (1U << 31) / (1U << dropped_bits)> counts_{};
    std::size_t total_ = 0;
};

} // namespace

float automatic_exposure(const Image& image) {
    Histogram lit;
    for (const Color pixel : image.pixels) {
        const float value = luminance(pixel);
        if (value > 0 && is_finite(value)) lit.add(value);
    }
    if (lit.empty()) return 0;

    // Metering the highlights rather than the mean leaves a sky bright. What lies more than four stops
    // above the median is taken for a lamp in view, and may burn out.
    constexpr float wanted_highlight = 0.6F;
    const float highlight = minimum(lit.percentile(90), 16 * lit.percentile(50));
    const float error = clamped(std::log2(wanted_highlight) - std::log2(highlight), -32.0F, 32.0F);

    // Within a stop and a half the lighting is as its author meant it; from three it is corrected in full.
    const float share = clamped((absolute(error) - 1.5F) / 1.5F, 0.0F, 1.0F);
    return share > 0 ? error * share : 0;
}

std::vector<std::uint8_t> to_display(const Image& image, float exposure, ToneMap tone_map) {
    switch (tone_map) {
    case ToneMap::Reinhard: return develop(image, exposure, [](Color color) { return reinhard(color); });
    case ToneMap::Filmic: return develop(image, exposure, [](Color color) { return filmic(color); });
    case ToneMap::None: break;
    }
    return develop(image, exposure, [](Color color) { return color; });
}

} // namespace raystack
