// The zstd frames in a capture file. Both functions throw Damage.
#pragma once

#include "capture/bytes.h"
#include "support/compression.h"

#include <algorithm>

namespace raystack::capture_bytes {

/// Cut off far above any limit, so that a sum of these cannot wrap round.
inline std::uint64_t inflated_size(std::string_view frame) {
    const std::optional<std::uint64_t> size = decompressed_size(frame);
    require(size.has_value());
    return std::min(*size, std::uint64_t{1} << 34);
}

inline std::string inflated(std::string_view frame) {
    std::optional<std::string> bytes = decompress(frame);
    require(bytes.has_value());
    return std::move(*bytes);
}

} // namespace raystack::capture_bytes
