#pragma once

#include "device/device.h"
#include "device/film_pixel.h"
#include "find/layer.h"
#include "render/schedule.h"

namespace raystack {

/// Makes a layer, a band of rows at a time. Variance is not made here, since a film already holds it.
class Gather {
public:
    Gather(Device& device, std::shared_ptr<const ResidentScene> scene, const LayerSpec& spec);

    /// The schedule must not be finished.
    void step();
    const Schedule& schedule() const { return schedule_; }
    const Layer& layer() const { return layer_; }

private:
    void count_tests(Rect band);
    void gather_values(Launch launch);

    Device& device_;
    std::shared_ptr<const ResidentScene> scene_;
    LayerSpec spec_;
    Schedule schedule_;
    Layer layer_;
};

/// The unbiased variance of each pixel's samples, in luminance. `sums` are those of the region.
Layer variance_layer(const Settings& settings, std::span<const FilmPixel> sums);

} // namespace raystack
