// A frame is a prefix (magic, version, lengths, checksums), a JSON header and a raw blob, little-endian.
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
    std::size_t consumed_ = 0; ///< bytes at the start of `pending_` that were returned as messages
};

} // namespace raystack::protocol
