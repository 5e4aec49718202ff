// Compression for arrays of numbers, which zstd alone does little for.
#pragma once

#include <string>
#include <string_view>

namespace raystack::protocol {

/// Takes the bytes as records of that size, from 1 to 255. Each byte becomes its difference from the same
/// byte of the record before, and like bytes are put together, so that exponents come to long runs.
std::string squeeze(std::string_view bytes, std::size_t record_size = 1);

/// Throws DeviceError if they are damaged.
std::string unsqueeze(std::string_view squeezed);

} // namespace raystack::protocol
