// Samples that stand out from their surroundings, and why.
#pragma once

#include "analysis/ray_tree.h"

#include <span>

namespace raystack {

/// A pixel's samples, by luminance.
struct PixelSpread {
    float mean = 0;
    float brightest = 0;
    float darkest = 0;
    int brightest_sample = 0;
    int darkest_sample = 0;
};

/// The one factor of a path that does most to explain its sample.
struct Culprit {
    Site site;            ///< with the factor's name
    std::string value;    ///< as text
    int depth = 0;        ///< of its ray
    std::size_t step = 0; ///< its event in the sample
    std::string reason;   ///< "multiplies the throughput by 41"
};

struct Outlier {
    Pixel pixel;
    int sample = 0;
    bool bright = true;
    float luminance = 0; ///< of the sample
    float usual = 0;     ///< the median of the pixels around
    float severity = 0;  ///< how many times brighter the sample is than that; or darker, the pixel
    std::optional<Culprit> culprit;
};

/// At most `most` of each kind, worst first, the bright before the dark. A sample is a bright outlier if it
/// is four times what all but two of the 24 pixels around reach, so the edge of a lamp is none. A pixel is a
/// dark one if it has under a quarter of all but two of theirs, and is listed by its darkest sample.
std::vector<Outlier> find_outliers(int width, int height, std::span<const PixelSpread> pixels,
                                   std::size_t most);

/// A limit on indirect light that would cure the bright ones: a round number, some ten times what is usual.
float suggested_clamp(const std::vector<Outlier>& outliers);

/// A path's light is a product: each bounce's weight, the last BSDF, and the light found, here measured
/// against `usual`. The largest is to blame for a bright sample; for a dark one the smallest, or what ended
/// the path.
std::optional<Culprit> culprit_of(const Outlier& outlier, const RayTree& tree);

} // namespace raystack
