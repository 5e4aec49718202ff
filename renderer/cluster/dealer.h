#pragma once

#include "render/tiles.h"

#include <deque>

namespace raystack::cluster {

/// Cuts what is left of a frame into tiles, each sized to the speed of the rank that asks for it. They get
/// smaller towards the end, so that a CPU is not still at work when a GPU has finished.
class Dealer {
public:
    Dealer(const Sums& start, int spp, int ranks);

    /// Nothing once all is dealt. A rank has one tile at a time.
    std::optional<Rect> deal(int rank);
    /// Says how long the rank's tile took.
    void report(int rank, double seconds);

    /// From 0 to 1, by the tiles that are reported.
    double progress() const {
        return left_ + out_ > 0 ? done_ / (done_ + static_cast<double>(out_ + left_)) : 1;
    }
    bool finished() const { return tiles_.empty() && out_ == 0; }

private:
    struct Hand {
        std::uint64_t samples = 0; ///< of its latest tile
        double speed = 0;          ///< samples a second; 0 until one is measured
    };

    double samples_for(const Hand& hand) const;

    std::deque<Tile> tiles_;
    int spp_;
    std::vector<Hand> hands_;
    std::uint64_t left_ = 0, out_ = 0; ///< samples
    double done_ = 0;
};

} // namespace raystack::cluster
