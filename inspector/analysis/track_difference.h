// Where two tracks first differ in a value, and where they first do different things.
#pragma once

#include "analysis/alignment.h"

namespace raystack {

struct DiffOptions {
    double tolerance = 0;     ///< see `agree`
    bool same_source = false; ///< the captures come from one version of the source, so lines count
};

/// A line of a side-by-side listing.
struct DiffRow {
    std::optional<Step> a, b;
    bool differs = false;
    std::size_t skipped = 0; ///< rows left out just before this one

    const Step& either() const { return a ? *a : *b; }
};

/// Where a difference is, and what to show with it.
struct DiffContext {
    std::optional<Pixel> pixel;
    std::optional<int> sample;
    std::size_t row = 0;         ///< among the pairs that `align` gives
    std::vector<DiffRow> around; ///< the steps before and after
    std::vector<DiffRow> turns;  ///< one value turn by turn, if the difference is in a loop
};

struct ValueDifference : DiffContext {
    Step step; ///< A's
    WatchedValue a, b;
    std::optional<std::size_t> component; ///< the first that differs, of a vector
    std::optional<std::uint64_t> ulps;
};

struct Branch : DiffContext {
    std::optional<Step> after; ///< the last step that both took
    std::optional<Step> a, b;  ///< what each did next; nothing if it ended
    bool flipped = false;      ///< both watched one bool, with opposite results

    /// If one of them went round a loop again: how often each passed that step in all.
    struct Loop {
        Step step;
        std::size_t a = 0, b = 0;
    };
    std::optional<Loop> loop;
};

struct TrackDifference {
    std::optional<ValueDifference> first;
    std::optional<Branch> branch;
    bool branch_is_earlier = false;
    std::uint64_t compared = 0;  ///< values that both have
    std::uint64_t differing = 0; ///< of those
};

DiffRow diff_row(const Steps& a, const Steps& b, const StepPair& pair, double tolerance);

/// Leaves the pixel and the sample to the caller.
TrackDifference compare_tracks(const Steps& a, const Steps& b, const DiffOptions& options);

} // namespace raystack
