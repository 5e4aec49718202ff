// A message as a header and a blob. The header is a flat JSON array of whole numbers: the message's kind,
// then its integers and lengths, field by field. Text, floats and arrays go in the blob as they lie in
// memory.
#pragma once

#include "protocol/messages.h"

#include <string>
#include <string_view>
#include <vector>

namespace raystack::protocol {

struct Packed {
    std::string header;
    std::vector<std::string_view> blob; ///< its pieces, which point into the message
};

Packed pack(const Message& message);

/// Throws DeviceError unless the two make exactly one consistent message.
Message unpack(std::string_view header, std::string_view blob);

} // namespace raystack::protocol
