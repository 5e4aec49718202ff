#pragma once

#include "render/tiles.h"
#include "scene/scene.h"

namespace raystack {

/// How a render is cut into launches. None of it changes a pixel.
struct Tuning {
    BlockShape block;
    /// Threads in a launch; 0 adapts, so that each launch takes about `launch_seconds`.
    std::uint64_t launch_size = 0;
    /// Half of the 50 ms that keeps a display responsive and its watchdog quiet.
    double launch_seconds = 0.025;
};

/// Hands out a frame's launches: several samples of every pixel of its region at once, or, where that would
/// take too long, one sample of a band of rows. A film that was left uneven is finished a tile at a time.
class Schedule {
public:
    Schedule(const Settings& settings, const Tuning& tuning);
    /// Only what these sums lack.
    Schedule(const Settings& settings, const Tuning& tuning, const Sums& start);

    Rect region() const { return region_; }
    bool finished() const { return tiles_.empty(); }
    /// How many samples every pixel has been given.
    int samples() const;
    /// Whether no pixel has been given more than that, if none had at the start.
    bool is_even() const { return next_row_ == 0; }
    /// From 0 to 1.
    double progress() const;

    Launch next();

    /// Says how long a launch took.
    void report(const Launch& launch, double seconds);

private:
    Rect region_;
    int spp_;
    Tuning tuning_;
    std::uint64_t launch_size_;
    std::vector<Tile> tiles_;                       ///< that are left; the last is under way
    int next_row_ = 0;                              ///< from the top of that tile
    double samples_wanted_ = 0, samples_given_ = 0; ///< over all pixels, since the start
};

} // namespace raystack
