#include "protocol/squeeze.h"

#include "support/compression.h"
#include "support/error.h"

#include <algorithm>

namespace raystack::protocol {
namespace {

/// Few enough records that they stay in the cache while each of their bytes has its turn.
constexpr std::size_t records_at_once = 1024;

/// zstd can do no better than this, so a frame that claims more is damaged.
constexpr std::size_t best_ratio = 40'000;

/// Calls `run(place among the records, place among the planes, count)`, in order for each plane.
template <class Run>
void for_each_run(std::size_t size, std::size_t record_size, Run run) {
    const std::size_t records = size / record_size;
    for (std::size_t first = 0; first < records; first += records_at_once) {
        for (std::size_t plane = 0; plane < record_size; ++plane)
            run(first * record_size + plane, plane * records + first,
                std::min(records_at_once, records - first));
    }
}

} // namespace

std::string squeeze(std::string_view bytes, std::size_t record_size) {
    if (record_size == 1) return '\1' + compress(bytes);
    std::string planes(bytes); // for what is left after the last whole record
    for_each_run(bytes.size(), record_size,
                 [record_size, in = bytes.data(), out = planes.data()](std::size_t from, std::size_t to,
                                                                       std::size_t count) {
                     char before = from < record_size ? '\0' : in[from - record_size];
                     for (std::size_t index = 0; index < count; ++index) {
                         const char byte = in[from + index * record_size];
                         out[to + index] = static_cast<char>(byte - before);
                         before = byte;
                     }
                 });
    return static_cast<char>(record_size) + compress(planes);
}

std::string unsqueeze(std::string_view squeezed) {
    const std::size_t record_size = squeezed.empty() ? 0 : static_cast<unsigned char>(squeezed.front());
    std::optional<std::string> planes;
    if (record_size > 0) planes = decompress(squeezed.substr(1), squeezed.size() * best_ratio);
    if (!planes) throw DeviceError("a message is damaged: it cannot be decompressed");
    if (record_size == 1) return std::move(*planes);
    std::string bytes = *planes;
    for_each_run(bytes.size(), record_size,
                 [record_size, in = planes->data(), out = bytes.data()](std::size_t to, std::size_t from,
                                                                        std::size_t count) {
                     char byte = to < record_size ? '\0' : out[to - record_size];
                     for (std::size_t index = 0; index < count; ++index)
                         out[to + index * record_size] = byte = static_cast<char>(byte + in[from + index]);
                 });
    return bytes;
}

} // namespace raystack::protocol
