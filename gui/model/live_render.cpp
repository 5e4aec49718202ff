#include "model/live_render.h"

#include "scene/validate.h"
#include "style/text.h"
#include "support/error.h"

namespace raystack::gui {

LiveRender::LiveRender(const WorkerCommand& command) : link_(command, revision_), command_(command) {
    const RenderLink* link = link_.sender();
    connect(link, &RenderLink::greeted, this, &LiveRender::greet);
    connect(link, &RenderLink::hindered, this, &LiveRender::take_hindrance);
    reconnection_.setSingleShot(true);
    connect(&reconnection_, &QTimer::timeout, this, &LiveRender::restart);
    connect(link, &RenderLink::developed, this, &LiveRender::show);
    connect(link, &RenderLink::seen, this, [this](Eye eye, const Seen& answer, protocol::Revision revision) {
        link_.post(&RenderLink::allow_next_sight, eye);
        if (revision > cleared_) emit seen(eye, answer);
    });
    connect(link, &RenderLink::captured, this, [this](std::uint64_t request, const SharedCapture& capture) {
        if (request != awaited_capture_) return;
        awaited_capture_.reset();
        emit captured(capture);
    });
    connect(link, &RenderLink::capture_failed, this, [this](const Failure& failure) {
        if (!capturing()) return;
        awaited_capture_.reset();
        emit failed(failure);
    });
    connect(link, &RenderLink::render_failed, this,
            [this](const Failure& failure, protocol::Revision revision) {
                if (revision == revision_) give_up(failure);
            });
    connect(link, &RenderLink::answered, this, &LiveRender::pass_on);
    connect(link, &RenderLink::compiling, this, [this](protocol::Revision revision) {
        if (state_ == RenderState::Running && build_.note_compiling(revision)) emit changed();
    });
    connect(link, &RenderLink::built, this, &LiveRender::take_report);
    connect(link, &RenderLink::faulted, this, &LiveRender::take_fault);
    connect(link, &RenderLink::died, this, &LiveRender::recover);
}

void LiveRender::start(SharedScene scene) {
    scene_ = std::move(scene);
    restarts_ = 0;
    launch();
}

void LiveRender::restart() {
    reconnection_.stop();
    holds_off_ = false;
    if (!scene_) return;
    build_.retry();
    start(scene_);
}

void LiveRender::refuse(const std::string& cause) {
    take_report({.diagnostics = {{.message = cause}}}, revision_);
}

void LiveRender::restyle(SharedScene scene) {
    if (!scene_) return;
    scene_ = std::move(scene);
    link_.post(&RenderLink::restyle, scene_, revision_.load());
}

void LiveRender::stop() {
    if (state_ != RenderState::Running) return;
    link_.post(&RenderLink::stop);
    build_.note_stop();
    enter(RenderState::Stopped);
}

void LiveRender::clear() {
    if (state_ == RenderState::Running) link_.post(&RenderLink::stop);
    cleared_ = ++revision_;
    scene_ = {};
    build_ = {};
    picture_.reset();
    listeners_.clear();
    cancel_capture();
    enter(RenderState::Idle);
}

void LiveRender::look(Eye eye, const std::optional<Viewpoint>& viewpoint) {
    link_.post(&RenderLink::look, eye, viewpoint);
}

void LiveRender::set_device(const std::string& choice) {
    if (choice == command_.device) return;
    command_.device = choice;
    replace_worker();
}

void LiveRender::set_machine(const remote::Address& machine) {
    if (machine == command_.remote && !hindrance_) return;
    if (machine.host != command_.remote.host) command_.device = "auto";
    command_.remote = machine;
    was_greeted_ = false;
    replace_worker();
}

void LiveRender::replace_worker() {
    device_.reset();
    hindrance_.reset();
    link_.post(&RenderLink::set_command, command_);
    restart();
    if (!scene_) emit changed();
}

void LiveRender::greet(const protocol::Hello& hello, qint64 process_id) {
    if (hello.host != command_.remote.host) return;
    device_ = hello;
    worker_id_ = process_id;
    hindrance_.reset();
    reconnection_.setInterval(0);
    if (!std::exchange(was_greeted_, true)) {
        for (const std::string& warning : hello.warnings) emit warned(shown_text(warning));
    }
    emit changed();
}

void LiveRender::take_hindrance(Hindrance hindrance, const remote::Address& machine) {
    constexpr int first_pause_ms = 500, longest_pause_ms = 15'000;
    if (machine != command_.remote || state_ == RenderState::Idle) return;
    if (hindrance.kind == Hindrance::Kind::LinkDown && !was_greeted_)
        hindrance.kind = Hindrance::Kind::NoLogin;
    if (hindrance.kind == Hindrance::Kind::LinkDown)
        reconnection_.start(std::clamp(2 * reconnection_.interval(), first_pause_ms, longest_pause_ms));
    holds_off_ = hindrance.kind != Hindrance::Kind::OutOfMemory;
    if (holds_off_) device_.reset();
    hindrance_ = std::move(hindrance);
    cancel_capture();
    build_.note_stop();
    enter(RenderState::Failed);
    emit hindered();
}

bool LiveRender::can_capture() const {
    return state_ != RenderState::Failed && picture_ && !picture_->frame.preview &&
           picture_->frame.revision == revision_;
}

bool LiveRender::capture(Pixel pixel, int first_detail, int detail_count) {
    try {
        require_inside(scene_->settings, pixel.x, pixel.y);
    } catch (const InputError& error) {
        emit warned(QString("There are no rays to show: %1.").arg(QString::fromStdString(error.cause())));
        return false;
    }
    const protocol::Frame& frame = picture_->frame;
    awaited_capture_ = ++capture_requests_;
    link_.post(&RenderLink::capture,
               protocol::CapturePixel{*awaited_capture_, frame.revision, frame.samples, pixel.x, pixel.y,
                                      frame.image->at(pixel.x, pixel.y), first_detail, detail_count});
    return true;
}

std::uint64_t LiveRender::inquire(const protocol::Inquire::Question& question, Listener listener) {
    listeners_[++capture_requests_] = std::move(listener);
    link_.post(&RenderLink::inquire, protocol::Inquire{capture_requests_, revision_, question});
    return capture_requests_;
}

void LiveRender::withdraw(std::uint64_t request) {
    if (listeners_.erase(request) > 0) link_.post(&RenderLink::withdraw, request);
}

void LiveRender::replay(Pixel pixel, int first_detail, int detail_count,
                        const std::function<void(SharedCapture)>& done) {
    const protocol::Frame& frame = picture_->frame;
    const Color displayed =
        picture_->shown.valid(pixel.x, pixel.y) ? frame.image->at(pixel.x, pixel.y) : Color{};
    inquire(protocol::CapturePixel{0, frame.revision, frame.samples, pixel.x, pixel.y, displayed,
                                   first_detail, detail_count},
            [done](const Reply& reply) { done(reply.capture); });
}

void LiveRender::pass_on(const Reply& reply) {
    const auto found = listeners_.find(reply.message->request);
    if (found == listeners_.end()) return;
    const Listener listener = found->second;
    if (reply.is_last()) listeners_.erase(found);
    listener(reply);
}

void LiveRender::launch() {
    listeners_.clear();
    cancel_capture();
    build_.follow(*scene_, ++revision_);
    if (holds_off_) return enter(RenderState::Failed);
    const bool unread = scene_->settings.integrator == Integrator::Kernel && !scene_->kernel.asset;
    link_.post(&RenderLink::render, scene_, revision_.load(),
               build_.halted() || unread ? RenderLink::Work::SightsOnly : RenderLink::Work::FilmAndSights);
    enter(build_.halted() ? RenderState::Failed : RenderState::Running);
}

void LiveRender::enter(RenderState state) {
    state_ = state;
    emit changed();
}

void LiveRender::show(const Picture& picture) {
    link_.post(&RenderLink::allow_next_picture);
    if (picture.frame.revision <= cleared_ || state_ == RenderState::Failed) return;
    picture_ = picture;
    enter(picture.frame.finished && picture.frame.revision == revision_ ? RenderState::Finished : state_);
}

void LiveRender::take_report(const BuildReport& report, protocol::Revision revision) {
    if (revision <= cleared_ || !build_.note_report(revision, report)) return;
    report.succeeded ? enter(state_) : give_up(failure_of(report));
    emit built();
}

/// A fault may be that of an integrator which has been changed since. The new one then gets its turn.
void LiveRender::take_fault(const Fault& fault, protocol::Revision revision) {
    if (state_ == RenderState::Idle) return;
    const bool current = revision > cleared_ && build_.note_fault(revision, fault);
    launch();
    if (!current) return;
    emit failed(fault.failure);
    emit faulted();
}

void LiveRender::recover(const std::string& how, protocol::Revision revision) {
    if (state_ == RenderState::Idle) return;
    if (scene_->settings.integrator == Integrator::Kernel && build_.report() && !build_.halted())
        return take_fault({std::make_exception_ptr(DeviceError("the worker that ran it " + how))}, revision);
    if (restarts_ == most_restarts) {
        give_up(std::make_exception_ptr(DeviceError("the render worker keeps dying; the last one " + how)));
        return;
    }
    ++restarts_;
    emit warned(QString("The render worker %1. A new one is rendering the scene again.")
                    .arg(QString::fromStdString(how)));
    launch();
}

void LiveRender::give_up(const Failure& failure) {
    if (state_ == RenderState::Idle) return;
    cancel_capture();
    build_.note_stop();
    enter(RenderState::Failed);
    emit failed(failure);
}

} // namespace raystack::gui
