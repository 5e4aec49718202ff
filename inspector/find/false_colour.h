#pragma once

#include "find/layer.h"

namespace raystack {

/// 8-bit sRGB.
using Srgb8 = std::array<std::uint8_t, 3>;

/// How a layer's values become colours.
struct Legend {
    enum class Kind {
        Ramp,     ///< one number, along `ramp`
        Channels, ///< each component from `low` to `high`, as red, green and blue
        Names,    ///< a colour for each label
        Signed    ///< a share, blue below 0 and orange above
    };
    Kind kind = Kind::Ramp;
    float low = 0;
    float high = 1;
    bool logarithmic = false;
    bool encoded = false; ///< the channels are a linear colour, and are shown as one

    /// From 0 at `low` to 1 at `high`.
    float position(float value) const;
    float value_at(float position) const;
};

constexpr Srgb8 nan_colour{255, 0, 255};
constexpr Srgb8 infinite_colour{255, 255, 255};
constexpr Srgb8 absent_colour{0, 0, 0};

/// Spans the finite values, less the outermost thousandth at each end unless all are whole numbers. Without
/// `logarithmic`, it is that if the values spread over more than three decades.
Legend legend_for(const Layer& layer, const LayerSpec& spec, std::optional<bool> logarithmic = {});

/// Dark blue to yellow, growing steadily lighter.
Srgb8 ramp(float position);
/// It depends on the name alone, so that an object keeps its colour.
Srgb8 colour_of_label(const std::string& label);

/// Of numbers, not of a label.
Srgb8 colour_of(const Float3& value, int components, const Legend& legend);
std::vector<Srgb8> false_colour(const Layer& layer, const Legend& legend);

/// The legend in words.
std::string describe(const Layer& layer, const Legend& legend);

} // namespace raystack
