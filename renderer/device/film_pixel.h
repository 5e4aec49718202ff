// How a pixel adds up its samples, on either device.
#pragma once

#include <raystack/kernel/entry.h>

namespace raystack {

/// Doubles, so that a million samples lose nothing. They are added in the order of their indices.
struct FilmPixel {
    double red, green, blue;
    double squares; ///< of the samples' luminances
    U64 rays;
    float brightest, darkest; ///< luminances, of the samples that are finite
    int brightest_sample, darkest_sample;
    int next_sample;
    bool flagged; ///< a sample failed a check, or was negative or not finite

    /// A sample that it has had already is passed over, so a launch can be run again.
    RS_DEVICE void add(int index, const kernel::SampleResult& sample, bool sample_flagged) {
        if (index < next_sample) return;
        rank(index, luminance(sample.radiance));
        next_sample = index + 1;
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

private:
    RS_DEVICE void rank(int index, float brightness) {
        squares += static_cast<double>(brightness) * brightness;
        if (!is_finite(brightness)) return;
        if (next_sample == 0 || brightness > brightest) {
            brightest = brightness;
            brightest_sample = index;
        }
        if (next_sample == 0 || brightness < darkest) {
            darkest = brightness;
            darkest_sample = index;
        }
    }
};

} // namespace raystack
