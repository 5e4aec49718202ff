#include "renderer/support/worker_client.h"

#include "support/error.h"
#include "worker/server.h"

#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

namespace raystack::test {

WorkerClient::WorkerClient(DeviceChoice device) {
    std::signal(SIGPIPE, SIG_IGN);
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, requests_.data()) != 0 || pipe(replies_.data()) != 0)
        throw DeviceError("cannot make pipes");
    worker_ = std::async(std::launch::async, [this, device] {
        const std::shared_ptr<void> hang_up(nullptr, [this](void*) { close(replies_[1]); });
        serve(requests_[0], replies_[1], device == DeviceChoice::Cpu ? "cpu" : "auto", 0);
    });
    connection_ = std::make_unique<PipeConnection>(replies_[0], requests_[1]);
}

WorkerClient::~WorkerClient() {
    shutdown(requests_[1], SHUT_WR); // to close it would race with the connection's writer
    worker_.wait();
    connection_.reset();
    for (const int end : {requests_[0], requests_[1], replies_[0]}) close(end);
}

protocol::Revision WorkerClient::render(const Scene& scene) {
    for (protocol::Message& message : sender_.update(scene, ++revision_)) send(std::move(message));
    send(protocol::Render{});
    return revision_;
}

protocol::Message WorkerClient::next() {
    if (arrived_.empty()) arrived_ = connection_->receive({}).value_or(arrived_);
    if (arrived_.empty()) throw DeviceError("the worker has ended");
    protocol::Message message = std::move(arrived_.front());
    arrived_.pop_front();
    return message;
}

protocol::Frame WorkerClient::await_last_frame(protocol::Revision revision) {
    for (;;) {
        auto frame = await<protocol::Frame>();
        if (frame.revision == revision && frame.finished) return frame;
    }
}

protocol::CapturePixel WorkerClient::click(const protocol::Frame& frame, Pixel pixel) {
    return {1, frame.revision, frame.samples, pixel.x, pixel.y, frame.image->at(pixel.x, pixel.y),
            0, frame.samples};
}

void WorkerClient::throw_if_failed(const protocol::Message& message) {
    if (const auto* failed = std::get_if<protocol::Failed>(&message))
        throw InputError(failed->cause, failed->file);
}

} // namespace raystack::test
