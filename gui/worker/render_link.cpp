#include "worker/render_link.h"

#include "capture/capture_file.h"
#include "protocol/failure.h"
#include "worker/worker_process.h"

#include <utility>

namespace raystack::gui {
namespace {

/// A worker that is this many scenes behind is sent no more until it answers.
constexpr std::size_t most_unanswered = 16;

SharedScene without_kernel(Scene scene) {
    scene.settings.integrator = Integrator::Path;
    scene.kernel = {};
    return std::make_shared<const Scene>(std::move(scene));
}

} // namespace

void RenderLink::render(const SharedScene& scene, protocol::Revision revision, Work work) {
    if (revision != newest_) return;
    work_ = work;
    scene_ = scene;
    revision_ = revision;
    render_held_ = true;
    if (!rendering_ || work == Work::SightsOnly || sent_.size() < most_unanswered) send_held_render();
}

void RenderLink::restyle(const SharedScene& scene, protocol::Revision revision) {
    if (revision != revision_) return;
    scene_ = scene;
    restyled_ = true;
    if (sent_.contains(revision)) sent_[revision] = scene;
    picture_gate_.waiting = frame_.has_value();
    offer_picture();
    for (auto& [eye, view] : views_) {
        if (view.revision != revision || !view.newest.sight) continue;
        view.newest.scene = scene;
        view.gate.waiting = true;
        offer_sight(eye);
    }
}

void RenderLink::stop() {
    send_held_render();
    send(protocol::Stop{});
    rendering_ = false;
}

void RenderLink::capture(const protocol::CapturePixel& request) {
    send_names();
    send(request);
}

void RenderLink::inquire(const protocol::Inquire& inquiry) {
    send_names();
    send(inquiry);
}

void RenderLink::look(Eye eye, const std::optional<Viewpoint>& viewpoint) {
    View& view = views_[eye];
    if (view.viewpoint == viewpoint) return;
    view.viewpoint = viewpoint;
    if (!viewpoint) {
        view.newest = {};
        view.gate.waiting = false;
    }
    send(protocol::Look{eye, viewpoint});
}

void RenderLink::set_command(const WorkerCommand& command) {
    command_ = command;
    drop_worker();
}

void RenderLink::allow_next_picture() {
    picture_gate_.open = true;
    offer_picture();
}

void RenderLink::allow_next_sight(Eye eye) {
    views_[eye].gate.open = true;
    offer_sight(eye);
}

void RenderLink::start_worker() {
    greeted_ = false;
    built_.reset();
    sender_.emplace();
    worker_ = new WorkerProcess(this);
    connect(worker_, &WorkerProcess::received, this, &RenderLink::receive);
    connect(worker_, &WorkerProcess::ended, this, [this](const std::string& how) {
        drop_worker();
        emit died(how, built_.value_or(revision_));
    });
    worker_->start(command_);
    for (const auto& [eye, view] : views_) send(protocol::Look{eye, view.viewpoint});
}

void RenderLink::drop_worker() {
    if (worker_ != nullptr) std::exchange(worker_, nullptr)->dismiss();
    sent_.clear();
    rendering_ = render_held_ = false;
}

void RenderLink::send(const protocol::Message& message) {
    if (worker_ != nullptr) worker_->send(message);
}

void RenderLink::send_scene() {
    const SharedScene scene = work_ == Work::SightsOnly ? without_kernel(*scene_) : scene_;
    for (const protocol::Message& message : sender_->update(scene, revision_)) send(message);
    sent_[revision_] = scene_;
    restyled_ = false;
}

/// A render has no use for them.
void RenderLink::send_names() {
    if (restyled_ && !render_held_ && worker_ != nullptr) send_scene();
}

void RenderLink::send_held_render() {
    if (!std::exchange(render_held_, false)) return;
    try {
        if (worker_ == nullptr) start_worker();
        send_scene();
        rendering_ = work_ == Work::FilmAndSights;
        rendering_ ? send(protocol::Render{}) : send(protocol::Stop{});
    } catch (const std::exception&) {
        drop_worker();
        emit render_failed(std::current_exception(), revision_);
    }
}

void RenderLink::receive(const protocol::Message& message) {
    if (const auto* hello = std::get_if<protocol::Hello>(&message)) {
        greeted_ = true;
        emit greeted(*hello, worker_->id());
    } else if (const auto* frame = std::get_if<protocol::Frame>(&message)) {
        if (!frame->image) return;
        forget_scenes_before(frame->revision);
        frame_ = *frame;
        picture_gate_.waiting = true;
        offer_picture();
    } else if (const auto* sighted = std::get_if<protocol::Sighted>(&message)) {
        receive_sight(*sighted);
    } else if (const auto* answer = std::get_if<protocol::Captured>(&message)) {
        emit captured(answer->request, analyse(decode_capture(answer->capture)));
    } else if (const auto* reply = std::get_if<protocol::Answered>(&message)) {
        const auto* capture = std::get_if<protocol::CaptureBytes>(&reply->answer);
        emit answered({std::make_shared<const protocol::Answered>(*reply),
                       capture != nullptr ? analyse(decode_capture(capture->bytes)) : nullptr});
    } else if (const auto* failed = std::get_if<protocol::Failed>(&message)) {
        receive_failure(*failed);
    } else if (const auto* waiting = std::get_if<protocol::Compiling>(&message)) {
        forget_scenes_before(waiting->revision);
        emit compiling(waiting->revision);
    } else if (const auto* build = std::get_if<protocol::Built>(&message)) {
        built_ = build->revision;
        forget_scenes_before(build->revision);
        emit built(build->report, build->revision);
    } else if (const auto* fault = std::get_if<protocol::Faulted>(&message)) {
        receive_fault(*fault);
    }
}

void RenderLink::receive_fault(const protocol::Faulted& message) {
    const Fault fault = fault_of(message);
    drop_worker();
    emit faulted(fault, built_.value_or(revision_));
}

void RenderLink::receive_sight(const protocol::Sighted& sighted) {
    forget_scenes_before(sighted.revision);
    View& view = views_[sighted.eye];
    const auto scene = sent_.find(sighted.revision);
    if (!view.viewpoint || scene == sent_.end()) return;
    view.newest = {sighted.sight, scene->second};
    view.revision = sighted.revision;
    view.gate.waiting = true;
    offer_sight(sighted.eye);
}

void RenderLink::receive_failure(const protocol::Failed& failed) {
    const Failure failure = protocol::to_exception(failed);
    if (greeted_ && failed.channel == protocol::Channel::Capture) {
        emit capture_failed(failure);
        return;
    }
    drop_worker(); // a device that has faulted is of no more use
    if (failed.trouble == protocol::Trouble::OutOfMemory)
        emit hindered({Hindrance::Kind::OutOfMemory, failure}, command_.remote);
    else if (failed.trouble == protocol::Trouble::LinkDown)
        emit hindered({Hindrance::Kind::LinkDown, failure}, command_.remote);
    else if (command_.is_remote() && !greeted_)
        emit hindered({Hindrance::Kind::NoLogin, failure}, command_.remote);
    else
        emit render_failed(failure, revision_);
}

void RenderLink::forget_scenes_before(protocol::Revision revision) {
    sent_.erase(sent_.begin(), sent_.lower_bound(revision));
    if (sent_.size() < most_unanswered) send_held_render();
}

void RenderLink::offer_picture() {
    if (!picture_gate_.pass()) return;
    const Picture picture = develop(*frame_, scene_->settings, look_);
    look_ = picture.look;
    emit developed(picture);
}

void RenderLink::offer_sight(Eye eye) {
    View& view = views_[eye];
    if (view.gate.pass()) emit seen(eye, view.newest, view.revision);
}

} // namespace raystack::gui
