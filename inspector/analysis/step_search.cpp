#include "analysis/step_search.h"

#include <algorithm>

namespace raystack {
namespace {

std::vector<std::size_t> finding_steps(const Track& track) {
    std::vector<std::size_t> steps;
    for (std::size_t step = 0; step < track.events.size(); ++step)
        if (track.events[step].kind == EventKind::Finding) steps.push_back(step);
    return steps;
}

} // namespace

std::optional<StepPlace> search_steps(const SampleView& samples, StepPlace from, Direction direction,
                                      const std::optional<Condition>& condition) {
    const bool forwards = direction == Direction::Forwards;
    for (int track = from.track; track >= 0 && track < samples.size(); track += forwards ? 1 : -1) {
        if (condition && !samples.is_loaded(track)) return StepPlace{track};
        std::vector<std::size_t> steps =
            condition ? steps_where(*condition, samples, track) : finding_steps(samples[track]);
        if (track == from.track && from.step)
            std::erase_if(
                steps, [&](std::size_t step) { return forwards ? step <= *from.step : step >= *from.step; });
        if (!steps.empty()) return StepPlace{track, forwards ? steps.front() : steps.back()};
    }
    return {};
}

} // namespace raystack
