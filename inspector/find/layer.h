// One quantity over the whole frame.
#pragma once

#include "analysis/value.h"

#include <functional>

namespace raystack {

/// What a layer shows.
struct LayerSpec {
    enum class Source { Watched, PathLength, StackHighWater, BvhCost, Variance };
    Source source = Source::Watched;
    std::string name; ///< of a watched value
    int line = 0;     ///< where it is watched; 0 for anywhere
    /// The rays that the sample has traced by then, without shadow rays: 1 at the camera ray's hit. Without
    /// it, the value is taken where it first comes.
    std::optional<int> bounce;
    int sample = 0;

    bool operator==(const LayerSpec&) const = default;
};

struct NamedLayer {
    const char* key; ///< on the command line
    const char* title;
    LayerSpec spec;
};

/// Normals, albedo, depth and the like.
const std::vector<NamedLayer>& standard_layers();

/// One of those by its key, or else the watched value of that name.
LayerSpec layer_named(const std::string& name);

/// "bsdf.pdf at bounce 2, sample 0".
std::string title_of(const LayerSpec& spec);

/// The bounce that an event belongs to, counted in that way.
int bounce_at(const Track& track, std::size_t step);

/// What arms the probe for it.
probe::Gathering gathering_for(const LayerSpec& spec);
/// The same, as terms of RAYSTACK_CAPTURE.
std::string gathering_terms(const LayerSpec& spec);

/// For a layer with no pixel present.
std::string why_empty(const LayerSpec& spec);

/// One number, vector or name for each pixel, row by row from the top left.
struct Layer {
    int width = 0;
    int height = 0;
    int components = 1;
    std::vector<Float3> values;
    std::vector<std::uint8_t> present; ///< 0 where the pixel's thread never came to the value
    std::vector<std::string> labels;   ///< if there are any, a value is an index into them

    /// With no pixel present.
    static Layer blank(int width, int height);
    std::size_t index_of(Pixel pixel) const { return static_cast<std::size_t>(pixel.y) * width + pixel.x; }
    void set(Pixel pixel, const Float3& value);
    /// Its first three components. Names and numbers do not mix: the names stay.
    void set(Pixel pixel, const WatchedValue& value);
    bool empty() const;
    /// Exact, or "not reached".
    std::string text_at(Pixel pixel) const;

    bool operator==(const Layer&) const = default;
};

/// Enters the last value of each track of a gathering capture. Those outside the layer are passed over.
void add_gathered(Layer& layer, const Capture& capture,
                  const std::function<std::optional<Pixel>(const Track&)>& place = &Track::pixel);

} // namespace raystack
