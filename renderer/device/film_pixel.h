// How a pixel adds up its samples, on either device.
#pragma once

#include <raystack/kernel/entry.h>

namespace raystack {

/// Doubles, so that a million samples lose nothing. They are added in the order of their indices.
struct FilmPixel {
    double red, green, blue;
    U64 rays;
    bool flagged; ///< a sample failed a check, or was negative or not finite

    RS_DEVICE void add(const kernel::SampleResult& sample, bool sample_flagged) {
        red += sample.radiance.x;
        green += sample.radiance.y;
        blue += sample.radiance.z;
        rays += sample.rays;
        flagged = flagged || sample_flagged;
    }

    RS_DEVICE Color mean(int samples) const {
        return {canonical(static_cast<float>(red / samples)), canonical(static_cast<float>(green / samples)),
                canonical(static_cast<float>(blue / samples))};
    }
};

} // namespace raystack
