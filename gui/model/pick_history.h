#pragma once

#include "capture/track.h"

namespace raystack::gui {

/// The picks so far, to go back and forward through as in a browser.
class PickHistory {
public:
    struct Pick {
        Pixel pixel;
        int view = 0; ///< of the exhibit

        bool operator==(const Pick&) const = default;
    };

    /// A run of nudges is one pick.
    void add(Pick pick, bool nudged) {
        if (!picks_.empty() && picks_[place_] == pick) return;
        if (!picks_.empty()) picks_.resize(nudged && nudged_ ? place_ : place_ + 1);
        picks_.push_back(pick);
        place_ = std::ssize(picks_) - 1;
        nudged_ = nudged;
    }

    /// `by` is -1 for back, and 1 for forward.
    bool can_step(int by) const { return place_ + by >= 0 && place_ + by < std::ssize(picks_); }
    Pick step(int by) {
        nudged_ = false;
        return picks_[place_ += by];
    }

private:
    std::vector<Pick> picks_;
    std::ptrdiff_t place_ = 0;
    bool nudged_ = false;
};

} // namespace raystack::gui
