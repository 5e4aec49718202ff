// The session's picture and picks, whether they belong to a render, a program or a saved capture.
#include "model/session.h"

#include <algorithm>

namespace raystack::gui {
namespace {

bool holds_values_of(const Capture& capture, const Finding& finding) {
    return std::ranges::any_of(capture.tracks, [&](const Track& track) {
        return track.pixel == finding.pixel && track.sample == finding.sample &&
               (!capture.program || track.thread == finding.thread);
    });
}

} // namespace

/// A packed scene's render takes over from the saved image once it is whole, if it has its integrator.
const std::optional<Picture>& Session::picture() const {
    const bool rendered = (render_.state() == RenderState::Finished && !kernel_.stood_in_for()) ||
                          (shown_ && !exhibit_.picture());
    return exhibit_.capture() && !rendered ? exhibit_.picture() : render_.picture();
}

std::optional<Pixel> Session::picked() const {
    return exhibit_.capture() ? exhibit_.marked() : picker_.pixel();
}

void Session::show_saved(const SharedCapture& capture) {
    exhibit_.show(capture);
    exhibit_.mark(capture->capture.pixel);
    exhibit_.mark_subject_of(capture->capture);
    if (const std::optional<Pixel>& marked = exhibit_.marked())
        picks_.add({*marked, exhibit_.chosen()}, false);
    inspection_.show(capture);
}

void Session::pick(Pixel pixel, const Landing& landing) {
    if (capture_at(pixel, landing)) picks_.add({pixel, exhibit_.chosen()}, false);
    emit pick_changed();
}

void Session::nudge(Pixel pixel) {
    if (capture_at(pixel, {})) picks_.add({pixel, exhibit_.chosen()}, true);
    emit pick_changed();
}

void Session::retrace(int by) {
    if (!picks_.can_step(by)) return;
    const PickHistory::Pick pick = picks_.step(by);
    exhibit_.choose(pick.view);
    capture_at(pick.pixel, {});
    emit pick_changed();
}

bool Session::capture_at(Pixel pixel, const Landing& landing) {
    if (program_.active()) {
        if (exhibit_.grid() != nullptr && !exhibit_.grid()->place_at(pixel)) return false;
        exhibit_.mark(pixel);
        program_.capture_marked(landing);
        return true;
    }
    if (exhibit_.capture() && pixel == exhibit_.marked()) {
        inspection_.show(exhibit_.capture(), landing);
        return true;
    }
    if (exhibit_.capture() && !shown_) {
        emit warned(
            exhibit_.capture()->capture.program
                ? "This file holds only what is marked. File > Debug Program captures the rest."
                : "This file holds only the marked pixel. One that is saved with its scene has them all.");
        return false;
    }
    if (render_.build().halted()) {
        emit warned(render_.build().hindrance() + ", so this picture's pixels cannot be replayed.");
        return false;
    }
    if (!render_.can_capture() && render_.state() != RenderState::Running) {
        emit warned(
            "This picture's render is gone, so its pixels cannot be replayed. Choose Render > Restart.");
        return false;
    }
    exhibit_.show(nullptr);
    picker_.pick(pixel, landing);
    return true;
}

void Session::land_on(const Finding& finding) {
    if (program_.active()) return land_in_program(finding);
    const Landing landing{finding.sample, finding.site};
    const SharedCapture saved = exhibit_.capture();
    if (saved && holds_values_of(saved->capture, finding)) {
        inspection_.show(saved, landing);
    } else if (saved && saved->capture.program) {
        emit warned(
            "This file tells of that finding, but holds another thread's values. File > Debug Program "
            "captures any.");
    } else if (finding.pixel) {
        pick(*finding.pixel, landing);
    }
}

/// A finding of the image's has a pixel alone, and one about launch shapes has neither pixel nor thread.
void Session::land_in_program(const Finding& finding) {
    const Landing landing{finding.sample, finding.site};
    if (const std::optional<int> image = exhibit_.view_of_image(); image && finding.pixel) {
        exhibit_.choose(*image);
        return pick(finding.index ? exhibit_.across_flip(*finding.pixel) : *finding.pixel, landing);
    }
    if (finding.index) pick_thread(finding.kernel, *finding.index, landing);
}

void Session::pick_thread(const std::string& kernel, std::uint64_t index, const Landing& landing) {
    if (!program_.active()) return;
    if (const std::optional<int> view = exhibit_.view_of_kernel(kernel)) {
        exhibit_.choose(*view);
        const std::uint32_t size = exhibit_.grid()->threads_per_block();
        const LaunchGrid::Place place{static_cast<std::uint32_t>(index / size),
                                      static_cast<std::uint32_t>(index % size)};
        if (const std::optional<Pixel> pixel = exhibit_.grid()->pixel_of(place)) return pick(*pixel, landing);
    }
    exhibit_.mark({});
    program_.capture_thread(kernel, index, landing);
}

} // namespace raystack::gui
