#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace raystack {

/// One zstd frame, with a checksum.
std::string compress(std::string_view bytes);

/// What the frame says that it will come to. Nothing if it does not say, or is no frame.
std::optional<std::uint64_t> decompressed_size(std::string_view frame);

/// Nothing if the frame is cut short or damaged, or would come to more than `limit` bytes. Memory is taken as
/// the bytes come, not on the frame's word.
std::optional<std::string> decompress(std::string_view frame, std::size_t limit = SIZE_MAX);

} // namespace raystack
