#include "screenshots/background_link.h"

#include "protocol/scene_transfer.h"
#include "support/error.h"
#include "support/file.h"
#include "worker/fault.h"
#include "worker/worker_process.h"

#include <utility>

namespace raystack::gui {

void BackgroundLink::start(int request, const Job& job) try {
    abandon();
    request_ = request;
    job_ = job;
    require_writable(job.destination);
    worker_ = new WorkerProcess(this);
    connect(worker_, &WorkerProcess::received, this, &BackgroundLink::receive);
    connect(worker_, &WorkerProcess::ended, this,
            [this](const std::string& how) { give_up("its worker " + how); });
    worker_->start(job.command);
    Scene scene = *job.scene;
    scene.settings = job.settings;
    for (const protocol::Message& message : protocol::SceneSender().update(scene, 1)) worker_->send(message);
    worker_->send(protocol::Render{});
    emit started(request, worker_->id());
} catch (const std::exception&) {
    abandon();
    emit failed(request, std::current_exception());
}

void BackgroundLink::abandon() {
    if (worker_ != nullptr) std::exchange(worker_, nullptr)->dismiss();
    job_ = {};
}

void BackgroundLink::receive(const protocol::Message& message) {
    if (const auto* refusal = std::get_if<protocol::Failed>(&message)) return give_up(refusal->cause);
    if (const auto* fault = std::get_if<protocol::Faulted>(&message)) return give_up(fault->cause);
    if (const auto* built = std::get_if<protocol::Built>(&message);
        built != nullptr && !built->report.succeeded)
        return give_up(message_of(failure_of(built->report)).toStdString());
    const auto* frame = std::get_if<protocol::Frame>(&message);
    if (frame == nullptr) return;
    emit progressed(request_, frame->samples);
    if (!frame->finished) return;
    emit finished(request_, develop(*frame, job_.settings));
    abandon();
}

void BackgroundLink::give_up(const std::string& cause) {
    emit failed(request_, std::make_exception_ptr(
                              DeviceError("not saved, as the render failed: " + cause, job_.destination)));
    abandon();
}

} // namespace raystack::gui
