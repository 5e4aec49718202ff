// Why two builds of one integrator give a pixel different values.
#pragma once

#include "analysis/value.h"

namespace raystack {

/// One value, as each side had it.
struct ValuePair {
    WatchedValue a, b;
    std::optional<std::size_t> component; ///< of a vector: the one that is furthest apart
    std::optional<std::uint64_t> ulps;
};

/// Under other rounding nearly every value is a few ULPs off from the camera ray on, which explains nothing.
/// So a cause is the first step at which a sample differs by more than that, if there is one.
struct Cause {
    enum class Kind {
        Branch,      ///< they took different steps, or a bool, an integer or a name differs
        Jump,        ///< a number is over 1% apart, as after a branch that nothing watches
        Rounding,    ///< neither; the site is that of the first value that differs
        Unrepeatable ///< a replay does not show the difference
    };
    Kind kind = Kind::Unrepeatable;
    Site site;                      ///< the step, or the last that both took
    std::string what;               ///< "occluded flips"
    std::string a, b;               ///< what each side had, or did next
    std::size_t step = 0;           ///< that event of A's track
    std::optional<ValuePair> first; ///< the sample's first value that differs
    std::optional<ValuePair> last;  ///< and its last before a branch or a jump, which is likely what decided

    Pixel pixel;
    float change = 0;          ///< see `relative_change`
    int sample = 0;            ///< that all the above is about
    int first_sample = 0;      ///< whose result differs,
    int differing_samples = 0; ///< and how many do
};

/// The largest distance in a channel, as a share of the largest channel. A NaN or an infinity that only one
/// has makes it infinite.
float relative_change(const Float3& a, const Float3& b);

/// Fills in the three sample numbers, from summaries of one pixel's samples: `sample` is the one that moved
/// most.
void rank_samples(const Capture& a, const Capture& b, Cause& cause);

/// Fills in the rest, from the detail of one sample in each capture.
void find_cause(const Capture& a, const Capture& b, Cause& cause);

} // namespace raystack
