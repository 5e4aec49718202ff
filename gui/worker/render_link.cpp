#include "worker/render_link.h"

#include "capture/capture_file.h"
#include "support/error.h"
#include "worker/worker_process.h"

#include <utility>

namespace raystack::gui {

void RenderLink::render(const Scene& scene, protocol::Revision revision) {
    settings_ = scene.settings;
    revision_ = revision;
    newest_.reset();
    try {
        if (worker_ == nullptr) start_worker();
        for (const protocol::Message& message : sender_->update(scene, revision)) send(message);
        send(protocol::Render{});
    } catch (const std::exception&) {
        drop_worker();
        emit render_failed(std::current_exception());
    }
}

void RenderLink::send(const protocol::Message& message) {
    if (worker_ != nullptr) worker_->send(message);
}

void RenderLink::allow_next_picture() {
    picture_allowed_ = true;
    develop_newest();
}

void RenderLink::start_worker() {
    greeted_ = false;
    sender_.emplace();
    worker_ = new WorkerProcess(this);
    connect(worker_, &WorkerProcess::received, this, &RenderLink::receive);
    connect(worker_, &WorkerProcess::ended, this, [this](const std::string& how) {
        drop_worker();
        emit died(how);
    });
    worker_->start(command_);
}

void RenderLink::drop_worker() {
    if (worker_ != nullptr) std::exchange(worker_, nullptr)->dismiss();
}

void RenderLink::receive(const protocol::Message& message) {
    if (const auto* hello = std::get_if<protocol::Hello>(&message)) {
        greeted_ = true;
        emit greeted(*hello, worker_->id());
    } else if (const auto* frame = std::get_if<protocol::Frame>(&message)) {
        if (frame->revision != revision_ || !frame->image) return;
        newest_ = *frame;
        develop_newest();
    } else if (const auto* answer = std::get_if<protocol::Captured>(&message)) {
        emit captured(answer->request, analyse(decode_capture(answer->capture)));
    } else if (const auto* failed = std::get_if<protocol::Failed>(&message)) {
        receive_failure(*failed);
    }
}

void RenderLink::receive_failure(const protocol::Failed& failed) {
    const Failure failure = std::make_exception_ptr(DeviceError(failed.cause, failed.file, failed.line));
    if (greeted_ && failed.channel == protocol::Channel::Capture) {
        emit capture_failed(failure);
        return;
    }
    drop_worker(); // a device that has faulted is of no more use
    emit render_failed(failure);
}

void RenderLink::develop_newest() {
    if (!picture_allowed_ || !newest_) return;
    picture_allowed_ = false;
    emit developed(develop(*std::exchange(newest_, {}), settings_));
}

} // namespace raystack::gui
