#pragma once

#include "worker/connection.h"

#include <atomic>
#include <thread>

namespace raystack {

/// Messages over a pair of file descriptors, with a thread for each direction. What is still queued when it
/// is destroyed is delivered first.
class PipeConnection final : public Connection {
public:
    PipeConnection(int input, int output);

    std::optional<Messages> receive(std::optional<Seconds> patience) override {
        return received_.take(patience);
    }
    void send(protocol::Message message) override;

    /// Gives up on an output that does not block, and is full.
    void hang_up() { hung_up_ = true; }

private:
    void read_all(const std::stop_token& stop, int input);
    void write_all(const std::stop_token& stop, int output);
    bool write_fully(int output, std::string_view bytes) const;

    Inbox<protocol::Message> received_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    Messages outgoing_;
    std::atomic<bool> hung_up_ = false;
    std::jthread reader_;
    std::jthread writer_;
};

} // namespace raystack
