#include "model/inspection.h"

#include "model/ray_path.h"

#include <algorithm>
#include <utility>

namespace raystack::gui {
namespace {

/// Decoding a longer track's values would hold up the UI thread. The panels read them from its events.
constexpr std::size_t most_decoded_events = 100'000;

struct Place {
    int track = 0;
    std::optional<std::size_t> step;
};

/// The ray's finding at the site, or else its first step on that line, or else the step that traced it.
std::optional<std::size_t> step_in_ray(const SampleView& samples, int index, const FormerRay& former,
                                       const std::optional<Site>& site) {
    const RayTree tree = samples.tree(index, RayValues::Skipped);
    const auto twin = std::ranges::find_if(tree.rays, [&](const TracedRay& ray) {
        return ray.origin == former.origin && ray.direction == former.direction;
    });
    const int id = twin != tree.rays.end() ? twin->id : former.id;
    if (id >= std::ssize(tree.rays)) return {};
    std::optional<std::size_t> on_line;
    for (const Stop& stop : timeline_of(samples[index], tree)) {
        const Event& event = samples[index].events[stop.step];
        const Site& there = samples.capture().sites[event.site];
        if (stop.ray != id || !site || there.line != site->line || there.file != site->file) continue;
        if (event.kind == EventKind::Finding) return stop.step;
        if (!on_line) on_line = stop.step;
    }
    return on_line.value_or(tree.rays[id].step);
}

Place place_of(const AnalysedCapture& analysed, const Landing& landing) {
    const SampleView samples = analysed.samples();
    std::vector<int> tracks;
    for (int index = 0; (landing.sample || landing.site) && index < samples.size(); ++index)
        if (!landing.sample || samples[index].sample == landing.sample) tracks.push_back(index);
    if (landing.step) return {tracks.empty() ? analysed.telling_track : tracks.front(), landing.step};
    if (landing.ray && !tracks.empty()) {
        if (const auto step = step_in_ray(samples, tracks.front(), *landing.ray, landing.site))
            return {tracks.front(), step};
    }
    if (landing.site) {
        for (const auto kind : {std::optional(EventKind::Finding), std::optional<EventKind>()}) {
            for (const int index : tracks)
                if (const auto step = first_step_at(analysed.capture, samples[index], *landing.site, kind))
                    return {index, step};
        }
    }
    if (landing.sample && !tracks.empty()) return {tracks.front()};
    return {analysed.telling_track, analysed.telling_step};
}

} // namespace

void Inspection::show(SharedCapture capture, const Landing& landing) {
    chosen_by_user_ = outdated_ = false;
    const Place place = capture ? place_of(*capture, landing) : Place{};
    load(std::move(capture), place.track, place.step);
}

void Inspection::refresh(SharedCapture capture) {
    if (track() == nullptr || !capture || track_ >= capture->samples().size()) {
        show(std::move(capture));
        return;
    }
    const bool same_steps = capture->samples().is_loaded(track_) == samples().is_loaded(track_);
    std::optional<std::size_t> step = same_steps ? std::optional(step_) : std::nullopt;
    if (!same_steps && stop() != nullptr && track()->events[step_].kind == EventKind::Finding)
        step = first_step_at(capture->capture, capture->samples()[track_], *site(), EventKind::Finding);
    outdated_ = false;
    load(std::move(capture), track_, step);
}

void Inspection::mark_outdated() {
    if (capture_ && !std::exchange(outdated_, true)) emit outdated_changed();
}

void Inspection::select_track(int index, std::optional<std::size_t> step) {
    if (!capture_ || index < 0 || index >= samples().size()) return;
    if (index != track_) {
        chosen_by_user_ = true;
        load(capture_, index, step);
    } else if (step) {
        select_step(*step);
    }
}

void Inspection::select_ray(int id) {
    if (id != ray_ && id >= 0 && id < std::ssize(tree_.rays)) select_step(tree_.rays[id].step);
}

void Inspection::select_step(std::size_t step) {
    if (timeline_.empty() || step >= track()->events.size()) return;
    const Stop& target = timeline_[stop_at(timeline_, step)];
    if (target.step == step_) return;
    chosen_by_user_ = true;
    step_ = target.step;
    if (target.ray && std::exchange(ray_, *target.ray) != ray_) emit ray_changed();
    emit step_changed();
}

const Track* Inspection::track() const {
    return capture_ && track_ < samples().size() ? &capture_->samples()[track_] : nullptr;
}

const Stop* Inspection::stop() const {
    return timeline_.empty() ? nullptr : &timeline_[stop_at(timeline_, step_)];
}

const Site* Inspection::site() const {
    return timeline_.empty() ? nullptr : &capture()->sites[track()->events[step_].site];
}

std::size_t Inspection::telling_step() const {
    const std::vector<Event>& events = track()->events;
    const auto finding = std::ranges::find(events, EventKind::Finding, &Event::kind);
    if (finding != events.end()) return finding - events.begin();
    if (!tree_.rays.empty()) return tree_.rays[telling_ray(tree_)].step;
    // A sample begins in the renderer's headers, whose paths are relative, and a kernel's is not.
    const auto own = std::ranges::find_if(
        events, [&](const Event& event) { return capture()->sites[event.site].file.starts_with('/'); });
    return own != events.end() && !capture()->program ? own - events.begin() : 0;
}

void Inspection::load(SharedCapture capture, int index, std::optional<std::size_t> step) {
    const bool is_new = capture != capture_;
    capture_ = std::move(capture);
    track_ = index;
    tree_ = {};
    timeline_.clear();
    step_ = 0;
    ray_ = 0;
    if (const Track* shown = track()) {
        const bool is_long = shown->events.size() > most_decoded_events;
        tree_ = samples().tree(index, is_long ? RayValues::Skipped : RayValues::Decoded);
        timeline_ = timeline_of(*shown, tree_);
        step_ = step && *step < shown->events.size() ? *step : telling_step();
    }
    if (const Stop* here = stop()) {
        step_ = here->step;
        ray_ = here->ray.value_or(0);
    }
    if (is_new) emit capture_changed();
    emit track_changed();
    emit ray_changed();
    emit step_changed();
}

} // namespace raystack::gui
