#include "model/picker.h"

#include <algorithm>
#include <utility>

namespace raystack::gui {

Picker::Picker(LiveRender& render, Inspection& inspection) : render_(render), inspection_(inspection) {
    connect(&render, &LiveRender::changed, this, &Picker::follow_render);
    connect(&render, &LiveRender::captured, this, &Picker::receive);
    connect(&inspection, &Inspection::track_changed, this, &Picker::fetch_detail);
}

void Picker::pick(Pixel pixel, const Landing& landing) {
    pixel_ = pixel;
    landing_ = landing;
    if (render_.can_capture()) {
        next_ = Selection::Choose;
        request();
    } else {
        inspection_.show(nullptr);
        invalidate();
    }
    emit moved();
}

void Picker::clear() {
    pixel_.reset();
    invalidate();
    emit moved();
}

void Picker::invalidate() {
    requested_.reset();
    next_ = Selection::ChooseForNow;
    render_.cancel_capture();
    if (!pixel_) {
        inspection_.show(nullptr);
        return;
    }
    if (const Track* track = inspection_.track()) {
        const TracedRay* ray = inspection_.ray();
        const bool chosen = inspection_.chosen_by_user();
        const bool on_finding = ray != nullptr && inspection_.capture()->pixel == pixel_ &&
                                track->events[inspection_.step()].kind == EventKind::Finding;
        if (on_finding && (chosen || !provisional_))
            landing_ = {
                track->sample, *inspection_.site(), {}, FormerRay{ray->id, ray->origin, ray->direction}};
        else if (chosen)
            landing_ = {track->sample};
        landing_.step.reset();
    }
    inspection_.mark_outdated();
}

bool Picker::can_fetch() const {
    const Capture* capture = inspection_.capture();
    if (!requested_ || capture == nullptr || capture->program || !render_.can_capture()) return false;
    const protocol::Frame& frame = render_.picture()->frame;
    return capture->pixel == pixel_ && requested_->revision == frame.revision &&
           std::ssize(capture->tracks) == frame.samples;
}

void Picker::fetch(int first) {
    if (!can_fetch() || render_.capturing()) return;
    fetching_ =
        render_.capture(*pixel_, first, std::min(fetched_samples, render_.picture()->frame.samples - first));
}

void Picker::follow_render() {
    if (!pixel_ || !render_.can_capture()) return;
    const protocol::Frame& frame = render_.picture()->frame;
    const bool same_film = requested_ && requested_->revision == frame.revision;
    if (same_film && requested_->samples == frame.samples) return;

    const bool ended = render_.state() != RenderState::Running;
    const bool unanswered = !same_film && next_ != Selection::Keep;
    if (!ended && !unanswered) return;
    if (ended && provisional_ && !inspection_.chosen_by_user()) next_ = Selection::Choose;
    request();
}

void Picker::fetch_detail() {
    const Track* track = inspection_.track();
    if (!requested_ || next_ != Selection::Keep || track == nullptr || !render_.can_capture()) return;
    if (requested_->first_detail != wanted_detail()) request();
}

int Picker::wanted_detail() const {
    const Track* track = inspection_.track();
    const int sample = std::max(
        (next_ == Selection::Keep && track != nullptr ? track->sample : landing_.sample).value_or(0), 0);
    return sample < render_.picture()->frame.samples ? sample - sample % detail_count() : 0;
}

void Picker::request() {
    const Picture& picture = *render_.picture();
    if (!picture.shown.valid(pixel_->x, pixel_->y)) {
        clear();
        return;
    }
    const int first = wanted_detail();
    fetching_ = false;
    requested_ = {picture.frame.revision, picture.frame.samples, first};
    if (!render_.capture(*pixel_, first, std::min(detail_count(), picture.frame.samples - first))) clear();
}

void Picker::receive(const SharedCapture& capture) {
    if (std::exchange(fetching_, false)) {
        emit fetched(capture);
        return;
    }
    if (const Selection selection = std::exchange(next_, Selection::Keep); selection == Selection::Keep) {
        inspection_.refresh(capture);
    } else {
        const bool too_early = landing_.sample >= capture->samples().size();
        provisional_ =
            (selection == Selection::ChooseForNow || too_early) && render_.state() == RenderState::Running;
        inspection_.show(capture, too_early ? Landing{} : landing_);
    }
    if (!render_.capturing()) emit settled();
}

} // namespace raystack::gui
