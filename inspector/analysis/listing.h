#pragma once

#include "analysis/sample_view.h"
#include "analysis/track_difference.h"

namespace raystack {

/// One track of each of two captures, side by side. It must not outlive them.
class Listing {
public:
    /// Both have that track. Where one lacks its detail, only results and findings are listed.
    Listing(const SampleView& a, const SampleView& b, int track);

    bool is_summary() const { return summary_; }
    const TrackDifference& difference() const { return difference_; }

    std::size_t size() const { return pairs_.size(); }
    DiffRow operator[](std::size_t row) const { return diff_row(a_, b_, pairs_[row], 0); }
    std::vector<std::size_t> differing_rows() const;

    /// The event that one side has in that row, or else in the nearest row before it.
    std::optional<std::size_t> event_at(std::size_t row, bool in_b) const;
    /// The first row that shows that event of one side, or a later one.
    std::size_t row_of(std::size_t event, bool in_b) const;

private:
    bool summary_;
    Steps a_, b_;
    std::vector<StepPair> pairs_;
    TrackDifference difference_;
};

/// Among the tracks that both have.
std::optional<int> first_differing_track(const SampleView& a, const SampleView& b);

} // namespace raystack
