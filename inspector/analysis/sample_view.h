#pragma once

#include "analysis/ray_tree.h"
#include "analysis/samples.h"

namespace raystack {

/// `whole_samples`, if that joins any tracks; otherwise nothing, which saves copying every event.
std::vector<WholeSample> joined_samples(const Capture& capture);

/// A capture's tracks, with those of a sample that several launches worked on as one. It owns nothing.
class SampleView {
public:
    SampleView(const Capture& capture, std::span<const WholeSample> joined)
        : capture_(capture), joined_(joined) {}

    const Capture& capture() const { return capture_; }
    int size() const { return static_cast<int>(joined_.empty() ? capture_.tracks.size() : joined_.size()); }
    const Track& operator[](int index) const {
        return joined_.empty() ? capture_.tracks[index] : joined_[index].track;
    }

    RayTree tree(int index, RayValues values = RayValues::Decoded) const;

    /// Whether its steps are here. A program's track is never cut down to a summary.
    bool is_loaded(int index) const { return capture_.program || has_detail((*this)[index]); }

    /// The thread that recorded that event.
    ThreadId thread_at(int index, std::size_t step) const;

    /// What one of these tracks is: "sample", or where there are none, "thread" or "launch".
    std::string_view noun() const;

    /// "sample 3"; "thread 5 of solve", with its launch if there are several; or "host code".
    std::string title(int index) const;

private:
    const Capture& capture_;
    std::span<const WholeSample> joined_;
};

} // namespace raystack
