// How the session follows its kernel: new sources, failed builds and faults.
#include "model/session.h"

namespace raystack::gui {

/// A halted integrator is a state, which the window shows for as long as it lasts, and not a notice.
void Session::follow_kernel() {
    connect(&kernel_, &UserKernel::changed, this, [this] { show_document(false); });
    connect(&render_, &LiveRender::failed, this, [this](const Failure& failure) {
        if (render_.build().halted())
            emit noted(render_.build().hindrance() + ": " + message_of(failure));
        else
            emit failed(failure);
    });
    connect(&render_, &LiveRender::faulted, this, &Session::show_fault);
}

void Session::refuse_unread_kernel() {
    if (kernel_.standing() == UserKernel::Standing::Agreed && !kernel_.trouble().empty())
        render_.refuse(kernel_.trouble());
}

/// Its pixel is marked, and so is captured again once the kernel has been changed.
void Session::show_fault() {
    const SharedCapture capture = render_.build().fault()->capture;
    if (!capture || capture->capture.tracks.empty()) return picker_.invalidate();
    picker_.clear();
    show_saved(capture);
    const int last = inspection_.samples().size() - 1;
    if (const std::size_t steps = inspection_.samples()[last].events.size(); steps > 0)
        inspection_.select_track(last, steps - 1);
}

} // namespace raystack::gui
