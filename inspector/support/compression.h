#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace raystack {

/// One zstd frame, with a checksum.
std::string compress(std::string_view bytes);

/// Nothing if the frame is cut short or damaged, or would come to more than `limit` bytes.
std::optional<std::string> decompress(std::string_view frame, std::size_t limit);

} // namespace raystack
