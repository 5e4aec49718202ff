#pragma once

#include "analysis/value.h"

namespace raystack {

/// The tracks of one warp's threads, side by side. It must not outlive the capture.
class Warp {
public:
    static constexpr int lanes = 32;

    /// The warp that `member` is in. Of a lane's tracks it takes the one of that sample, or else the first.
    Warp(const Capture& capture, const ThreadId& member, std::optional<int> sample);

    /// Null for a lane that recorded nothing.
    const Track* track(int lane) const { return tracks_.at(lane); }

    /// Each lane's value at its `turn`th pass of a site, counted from 0; nothing if it passed less often.
    std::array<std::optional<WatchedValue>, lanes> values(const Site& site, int turn) const;

    /// A place where some lanes leave the path of another.
    struct Parting {
        std::uint32_t lanes = 0;         ///< a bit for each
        int bounce = 0;                  ///< the rays traced together until then, without shadow rays
        std::size_t step = 0;            ///< the event of the reference lane that they did not follow
        std::optional<Site> stay, leave; ///< the next step of each side; nothing if that side had ended
    };
    /// Where each of the other lanes first passes another probe than this one does; earliest first.
    std::vector<Parting> partings(int reference) const;

private:
    const Capture& capture_;
    std::array<const Track*, lanes> tracks_{};
};

/// How often the track had passed this event's site before, since the event `first`.
int turn_of(const Track& track, std::size_t step, std::size_t first = 0);

} // namespace raystack
