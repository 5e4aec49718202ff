// Why a pixel has its colour: the mean of its samples, taken apart in three ways.
#pragma once

#include "analysis/digest.h"

#include <map>

namespace raystack {

struct ColourPart {
    std::string name;
    Float3 value{};
    int samples = 0;   ///< that have some of it
    int brightest = 0; ///< the track that has the most
};

/// Each list adds up to `total`, to within rounding, once `unexplained` and `unloaded` are added.
struct ColourSplit {
    Float3 total{};
    int samples = 0;
    std::vector<ColourPart> by_light;      ///< brightest first
    std::vector<ColourPart> by_bounce;     ///< in order
    std::vector<ColourPart> by_object;     ///< brightest first
    std::optional<ColourPart> unexplained; ///< what results hold beyond their contributions
    std::optional<ColourPart> unloaded;    ///< the samples whose detail is not at hand
};

/// One of the split's lists, followed by whatever it lacks of the total.
std::vector<ColourPart> with_rest(std::vector<ColourPart> parts, const ColourSplit& split);

class ColourTally {
public:
    /// Once for each loaded sample, in any order.
    void add(int track, const SampleDigest& digest);

    /// `digests` are all the pixel's. Their shares are not needed any more.
    ColourSplit split(std::span<const SampleDigest> digests) const;

private:
    struct Sum {
        std::array<double, 3> value{};
        int samples = 0;
        int latest = -1;
        double latest_luminance = 0;
        int brightest = 0;
        double most_luminance = 0;

        void add(int track, const Float3& term);
        ColourPart part(std::string name, int count) const;
    };

    std::map<std::string, Sum> lights_, objects_;
    std::map<int, Sum> bounces_;
    Sum unexplained_;
};

} // namespace raystack
