#pragma once

#include "protocol/messages.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace raystack {

/// Messages over a pair of file descriptors. Each direction has a thread, so that rendering never waits
/// for the other end. What is still queued when it is destroyed is delivered first.
class Connection {
public:
    Connection(int input, int output);

    using Seconds = std::chrono::duration<double>;

    /// What has arrived, after waiting for a message for that long, or for ever. Nothing once the other end
    /// has closed and all is read. Throws DeviceError if it sent something that is not the protocol.
    std::optional<std::deque<protocol::Message>> receive(std::optional<Seconds> patience = {});

    /// A Frame replaces an older one that is still queued, and so does a Sighted of the same eye.
    void send(protocol::Message message);

private:
    void read_all(const std::stop_token& stop, int input);
    void write_all(const std::stop_token& stop, int output);

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<protocol::Message> received_;
    std::deque<protocol::Message> outgoing_;
    bool closed_ = false;
    std::exception_ptr failure_;
    std::jthread reader_;
    std::jthread writer_;
};

} // namespace raystack
