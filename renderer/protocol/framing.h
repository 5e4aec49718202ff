#pragma once

#include "protocol/messages.h"

#include <optional>
#include <string>
#include <string_view>

namespace raystack::protocol {

/// One message as bytes for a pipe.
std::string encode(const Message& message);

/// Cuts a stream of bytes back into messages, however it arrives.
class Decoder {
public:
    void feed(std::string_view bytes);

    /// The next whole message, if one has arrived. Throws DeviceError if the stream is not this protocol,
    /// is another version of it, or is damaged.
    std::optional<Message> next();

private:
    std::string pending_;
};

} // namespace raystack::protocol
