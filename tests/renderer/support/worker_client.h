#pragma once

#include "device/device.h"
#include "protocol/scene_transfer.h"
#include "worker/pipe_connection.h"

#include <array>
#include <future>

namespace raystack::test {

/// The editor's end of a worker that runs in a thread, over real pipes.
class WorkerClient {
public:
    explicit WorkerClient(DeviceChoice device);
    WorkerClient(const WorkerClient&) = delete;
    WorkerClient& operator=(const WorkerClient&) = delete;
    ~WorkerClient();

    void send(protocol::Message message) { connection_->send(std::move(message)); }

    /// Sends the scene as the next revision, and asks for it to be rendered.
    protocol::Revision render(const Scene& scene);

    /// Throws if the worker has ended.
    protocol::Message next();

    /// Passes over other messages, but throws a Failed as an InputError unless that is what is awaited.
    template <class Wanted>
    Wanted await() {
        for (;;) {
            protocol::Message message = next();
            if (auto* wanted = std::get_if<Wanted>(&message)) return std::move(*wanted);
            throw_if_failed(message);
        }
    }

    protocol::Frame await_last_frame(protocol::Revision revision);

    /// What a click on that frame sends.
    static protocol::CapturePixel click(const protocol::Frame& frame, Pixel pixel);

private:
    static void throw_if_failed(const protocol::Message& message);

    std::array<int, 2> requests_{};
    std::array<int, 2> replies_{};
    std::future<void> worker_;
    std::unique_ptr<Connection> connection_;
    std::deque<protocol::Message> arrived_;
    protocol::SceneSender sender_;
    protocol::Revision revision_ = 0;
};

} // namespace raystack::test
