// Only the wanted chunk is inflated. libpng would inflate every text, and the pixels to get past them.
#include "format/png_text.h"

#include "capture/bytes.h"
#include "support/error.h"

#include <fmt/core.h>

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <memory>

namespace raystack {
namespace {

using namespace capture_bytes;

constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

[[noreturn]] void refuse(std::string_view cause) {
    throw InputError(fmt::format("the PNG is damaged: {}", cause));
}

std::uint32_t take_big_endian(std::string_view& bytes) {
    return __builtin_bswap32(take<std::uint32_t>(bytes));
}

/// Passes on what a zlib stream holds, a piece at a time.
void inflate_pieces(std::string_view packed, const auto& receive) {
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size())};
    if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
    std::array<char, 1 << 15> piece;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) refuse("its text cannot be decompressed");
        receive(std::string_view(piece.data(), piece.size() - stream.avail_out));
    }
}

/// The stream does not state its size, so it is measured before any of it is kept.
std::string inflated_text(std::string_view packed, const SizeLimit& limit) {
    std::size_t size = 0;
    inflate_pieces(packed, [&](std::string_view piece) { limit.check(size += piece.size()); });
    std::string text;
    text.reserve(size);
    inflate_pieces(packed, [&](std::string_view piece) { text += piece; });
    return text;
}

/// `data` is what follows the keyword in a text chunk of that type.
std::string text_of_chunk(std::string_view type, std::string_view data, const SizeLimit& limit) {
    const bool compressed = type == "zTXt" || (type == "iTXt" && take<char>(data) != 0);
    if (type != "tEXt") take<char>(data); // the method, of which there is one
    if (type == "iTXt") {
        take_text(data); // the language
        take_text(data); // the keyword in that language
    }
    if (compressed) return inflated_text(data, limit);
    limit.check(data.size());
    return std::string(data);
}

} // namespace

std::optional<std::string> find_png_text(std::string_view png, std::string_view keyword,
                                         const SizeLimit& limit) try {
    if (!png.starts_with(png_signature.substr(0, 4))) throw InputError("not a PNG");
    if (take(png, png_signature.size()) != png_signature)
        refuse("it was copied as text, and its line ends changed");
    const std::string lead = std::string(keyword) + '\0';
    std::optional<std::string> text;
    for (std::string_view type; type != "IEND";) {
        std::string_view chunk = take(png, std::size_t{4} + take_big_endian(png));
        if (take_big_endian(png) != crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()))
            refuse("a chunk fails its checksum");
        type = take(chunk, 4);
        if (!text && (type == "tEXt" || type == "zTXt" || type == "iTXt") && chunk.starts_with(lead))
            text = text_of_chunk(type, chunk.substr(lead.size()), limit);
    }
    return text;
} catch (const Damage&) {
    refuse("it ends too soon");
}

} // namespace raystack
