// A track as the steps that can be set beside another's: what it did, without where the hardware ran it.
#pragma once

#include "analysis/value.h"

namespace raystack {

struct Step {
    EventKind kind = EventKind::Value;
    std::string name; ///< "t", "ray", "enter bounce", "read x"; equal names in equal scopes are one step
    Site site;
    std::string scope;
    int turn = 1;                     ///< how often the track has passed this site, this time included
    std::vector<WatchedValue> values; ///< none for a push; one for a watch; origin, direction and t for a ray
};

/// The `name` and the `values` of the Step that an event makes.
std::string step_name(const Capture& capture, const Event& event);
std::vector<WatchedValue> step_values(const Capture& capture, const Track& track, std::size_t index);

/// A view of a track, which it must not outlive. Steps are decoded when asked for, since there may be
/// millions.
class Steps {
public:
    /// `summary` keeps only results and findings.
    Steps(const Capture& capture, const Track& track, bool summary);

    std::size_t size() const { return marks_.size(); }
    Step operator[](std::size_t index) const;

    /// The step's index among the track's events.
    std::size_t event_of(std::size_t index) const { return marks_[index].event; }

    /// Numbers the track's sites from 0, in the order of their first use.
    std::size_t place_of(std::size_t index) const { return marks_[index].place; }

    /// The first step at each place.
    const std::vector<std::size_t>& first_steps() const { return first_steps_; }

private:
    struct Mark {
        std::size_t event = 0;
        const std::string* scope = nullptr;
        std::size_t place = 0;
        int turn = 1;
    };

    void order_reads();
    void number_places();

    const Capture& capture_;
    const Track& track_;
    std::vector<Mark> marks_;
    std::vector<std::size_t> first_steps_;
};

} // namespace raystack
