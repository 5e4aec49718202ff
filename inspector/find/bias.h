// Where an integrator's mean is not a reference's, by more than the noise of the two explains.
#pragma once

#include "find/layer.h"
#include "find/paired_test.h"

#include <span>

namespace raystack {

/// The chance of calling an unbiased integrator biased, over all tiles and channels together.
constexpr double bias_risk = 0.001;
/// The share of the reference that rounding, and the offsets of rays, are always allowed.
constexpr double bias_allowance = 0.001;

struct PixelArea {
    int x = 0, y = 0, width = 0, height = 0;

    bool operator==(const PixelArea&) const = default;
};

/// Neighbouring tiles that are off in the same direction.
struct BiasedRegion {
    PixelArea bounds;
    std::uint64_t pixels = 0;
    Pixel pixel;        ///< where it is plainest
    std::string object; ///< that is seen there, if the caller knows
    bool finite = true; ///< if not, it is made of pixels with a NaN or an infinity, and has no means
    Float3 mean{}, reference{};
    int channel = 0;  ///< the most significant
    float sigmas = 0; ///< that channel's gap, in standard errors

    Float3 ratio() const;
};

/// The least bias, as a share of the reference and in all channels, that a typical square would show.
struct Sensitivity {
    int side = 0;
    float bias = 0;
};

struct BiasReport {
    int samples = 0; ///< of each pixel on each side
    int batches = 0;
    BiasedRegion frame;   ///< all of it, biased or not
    Float3 low{}, high{}; ///< the bounds of its ratio
    float least_bias = 0; ///< that the whole frame would show; infinite if it is black
    std::vector<Sensitivity> tiles;
    std::vector<BiasedRegion> regions; ///< those that are not finite, and then by significance
    Layer map;                         ///< the ratio less 1, where it is significant

    bool biased() const { return !regions.empty(); }
};

/// Tests square tiles of every size, from a few pixels to the whole area. A tile is tested without those
/// parts of it that failed already, so that a bias on one object does not spread over the frame.
class BiasTest {
public:
    /// `area` is the part of the frame that is rendered.
    BiasTest(int width, int height, PixelArea area);

    /// One batch of each side, as whole frames. There may be `bias_batches` of them.
    void add(std::span<const Float3> subject, std::span<const Float3> reference);
    int batches() const { return batches_; }

    /// Needs two batches. A bias of up to `tolerance`, as a share of the reference, passes.
    BiasReport report(double tolerance = 0) const;

private:
    class Judgement;

    int width_, height_;
    PixelArea area_;
    int side_ = 4; ///< of a cell, which is the smallest tile
    int across_ = 0, down_ = 0;
    std::vector<PairedSums> cells_;
    std::vector<std::optional<Pixel>> not_finite_; ///< a cell's first such pixel
    Spikes spikes_;
    int batches_ = 0;
};

} // namespace raystack
