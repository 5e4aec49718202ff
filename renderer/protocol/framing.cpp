#include "protocol/framing.h"

#include "protocol/fields.h"
#include "protocol/packing.h"
#include "support/error.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

namespace raystack::protocol {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "RSTK";

/// What follows the magic. The version comes first in every version.
struct Prefix {
    std::uint32_t version;
    std::uint32_t header_size;
    std::uint64_t blob_size;
    std::uint64_t body_checksum;
    std::uint64_t own_checksum; ///< so that a damaged length is an error at once, not an endless wait
};
static_assert(std::has_unique_object_representations_v<Prefix>);

constexpr std::size_t body_offset = magic.size() + sizeof(Prefix);

/// A drained buffer keeps its memory for the next frame, unless an unusually large asset stretched it.
constexpr std::size_t largest_idle_buffer = std::size_t{256} << 20;

std::uint64_t checksum(std::string_view bytes) {
    return XXH3_64bits(bytes.data(), bytes.size());
}

std::uint64_t checksum(const Prefix& prefix) {
    return XXH3_64bits(&prefix, offsetof(Prefix, own_checksum));
}

/// Checks as much as has arrived, so that a stray line of text is not waited on.
std::optional<Prefix> read_prefix(std::string_view bytes) {
    if (!magic.starts_with(bytes.substr(0, magic.size())))
        throw DeviceError("the other process does not speak RayStack's protocol");
    Prefix prefix{};
    if (bytes.size() < magic.size() + sizeof prefix.version) return std::nullopt;
    std::memcpy(&prefix, bytes.data() + magic.size(), std::min(sizeof prefix, bytes.size() - magic.size()));
    if (prefix.version != protocol_version)
        throw DeviceError(fmt::format("the other process speaks version {} of the protocol, and this one "
                                      "version {}; run the same RayStack at both ends",
                                      prefix.version, protocol_version));
    if (bytes.size() < body_offset) return std::nullopt;
    if (prefix.own_checksum != checksum(prefix))
        throw DeviceError("a message is damaged: its prefix fails its checksum");
    return prefix;
}

} // namespace

std::string encode(const Message& message) {
    const Packed packed = pack(message);
    Prefix prefix{.version = protocol_version,
                  .header_size = static_cast<std::uint32_t>(packed.header.size())};
    for (const std::string_view piece : packed.blob) prefix.blob_size += piece.size();

    std::string bytes(magic);
    bytes.reserve(body_offset + prefix.header_size + prefix.blob_size);
    bytes.resize(body_offset);
    bytes += packed.header;
    for (const std::string_view piece : packed.blob) bytes += piece;

    prefix.body_checksum = checksum(std::string_view(bytes).substr(body_offset));
    prefix.own_checksum = checksum(prefix);
    std::memcpy(bytes.data() + magic.size(), &prefix, sizeof prefix);
    return bytes;
}

void Decoder::feed(std::string_view bytes) {
    pending_.erase(0, consumed_);
    consumed_ = 0;
    pending_ += bytes;
}

std::optional<Message> Decoder::next() {
    const std::string_view bytes = std::string_view(pending_).substr(consumed_);
    const std::optional<Prefix> prefix = read_prefix(bytes);
    if (!prefix) return std::nullopt;
    const std::size_t arrived = bytes.size() - body_offset;
    if (arrived < prefix->header_size || arrived - prefix->header_size < prefix->blob_size)
        return std::nullopt;

    const std::string_view body = bytes.substr(body_offset, prefix->header_size + prefix->blob_size);
    if (checksum(body) != prefix->body_checksum)
        throw DeviceError("a message is damaged: it fails its checksum");
    Message message = unpack(body.substr(0, prefix->header_size), body.substr(prefix->header_size));

    consumed_ += body_offset + body.size();
    if (consumed_ > largest_idle_buffer) {
        pending_.erase(0, std::exchange(consumed_, 0));
        pending_.shrink_to_fit();
    }
    return message;
}

} // namespace raystack::protocol
