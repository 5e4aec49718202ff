#include "model/live_render.h"

#include "support/error.h"

namespace raystack::gui {

LiveRender::LiveRender(const WorkerCommand& command) : link_(command) {
    const RenderLink* link = link_.sender();
    connect(link, &RenderLink::greeted, this, [this](const protocol::Hello& hello, qint64 process_id) {
        device_ = hello;
        worker_id_ = process_id;
        emit changed();
    });
    connect(link, &RenderLink::developed, this, &LiveRender::show);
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
    connect(link, &RenderLink::render_failed, this, &LiveRender::give_up);
    connect(link, &RenderLink::died, this, &LiveRender::recover);
}

void LiveRender::start(const Scene& scene) {
    scene_ = scene;
    restarts_ = 0;
    launch();
}

void LiveRender::stop() {
    if (state_ != RenderState::Running) return;
    link_.post(&RenderLink::send, protocol::Stop{});
    enter(RenderState::Stopped);
}

void LiveRender::clear() {
    if (state_ == RenderState::Running) link_.post(&RenderLink::send, protocol::Stop{});
    ++revision_;
    scene_ = {};
    picture_.reset();
    cancel_capture();
    enter(RenderState::Idle);
}

bool LiveRender::can_capture() const {
    return state_ != RenderState::Failed && picture_ && picture_->frame.revision == revision_;
}

void LiveRender::capture(Pixel pixel, int first_detail, int detail_count) {
    const protocol::Frame& frame = picture_->frame;
    awaited_capture_ = ++capture_requests_;
    link_.post(&RenderLink::send,
               protocol::CapturePixel{*awaited_capture_, frame.revision, frame.samples, pixel.x, pixel.y,
                                      frame.image->at(pixel.x, pixel.y), first_detail, detail_count});
}

void LiveRender::launch() {
    cancel_capture();
    link_.post(&RenderLink::render, scene_, ++revision_);
    enter(RenderState::Running);
}

void LiveRender::enter(RenderState state) {
    state_ = state;
    emit changed();
}

void LiveRender::show(const Picture& picture) {
    link_.post(&RenderLink::allow_next_picture);
    if (picture.frame.revision != revision_ || state_ == RenderState::Failed) return;
    if (!picture_ || picture_->frame.warnings != picture.frame.warnings)
        for (const std::string& warning : picture.frame.warnings)
            emit warned(QString::fromStdString(warning));
    picture_ = picture;
    enter(picture.frame.finished && picture.frame.samples >= total_samples() ? RenderState::Finished
                                                                             : state_);
}

void LiveRender::recover(const std::string& how) {
    if (state_ == RenderState::Idle) return;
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
    enter(RenderState::Failed);
    emit failed(failure);
}

} // namespace raystack::gui
