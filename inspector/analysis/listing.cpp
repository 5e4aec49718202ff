#include "analysis/listing.h"

#include <algorithm>

namespace raystack {

Listing::Listing(const SampleView& a, const SampleView& b, int track)
    : summary_(!a.is_loaded(track) || !b.is_loaded(track)), a_(a.capture(), a[track], summary_),
      b_(b.capture(), b[track], summary_), pairs_(align(a_, b_, false)),
      difference_(compare_tracks(a_, b_, {})) {}

std::vector<std::size_t> Listing::differing_rows() const {
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < size(); ++row)
        if ((*this)[row].differs) rows.push_back(row);
    return rows;
}

std::optional<std::size_t> Listing::event_at(std::size_t row, bool in_b) const {
    for (++row; row-- > 0;)
        if (const auto& step = in_b ? pairs_[row].b : pairs_[row].a) return (in_b ? b_ : a_).event_of(*step);
    return {};
}

std::size_t Listing::row_of(std::size_t event, bool in_b) const {
    const auto reaches = [&](const StepPair& pair) {
        const auto& step = in_b ? pair.b : pair.a;
        return step && (in_b ? b_ : a_).event_of(*step) >= event;
    };
    return std::ranges::find_if(pairs_, reaches) - pairs_.begin();
}

std::optional<int> first_differing_track(const SampleView& a, const SampleView& b) {
    for (int track = 0; track < std::min(a.size(), b.size()); ++track) {
        const Listing listing(a, b, track);
        if (listing.difference().first || listing.difference().branch) return track;
    }
    return {};
}

} // namespace raystack
