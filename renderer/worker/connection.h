#pragma once

#include "protocol/messages.h"
#include "worker/inbox.h"

namespace raystack {

using Messages = std::deque<protocol::Message>;

/// A worker's way to its editor. Rendering never waits for the other end.
class Connection {
public:
    virtual ~Connection() = default;

    /// What has arrived, after waiting for a message for that long, or for ever. Nothing once the other end
    /// has closed and all is read. Throws DeviceError if it sent something that is not the protocol.
    virtual std::optional<Messages> receive(std::optional<Seconds> patience) = 0;

    /// A Frame replaces an older one that is still queued, and so does a Sighted of the same eye.
    virtual void send(protocol::Message message) = 0;
};

} // namespace raystack
