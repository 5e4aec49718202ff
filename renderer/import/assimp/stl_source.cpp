#include "import/assimp/source.h"

#include "import/text.h"
#include "support/error.h"

#include <fmt/core.h>

#include <cstring>
#include <utility>

namespace raystack::assimp {
namespace {

constexpr std::size_t stl_header_size = 84;
constexpr std::size_t facet_size = 50;

/// A facet's last two bytes may be a colour. Under a header with "COLOR=", red is in the low bits and the
/// top bit asks for the header's colour; otherwise blue is, and the top bit says that there is a colour.
/// Assimp has the first form's top bit backwards, so it is turned into the second.
void convert_magics_colors(std::string& bytes) {
    constexpr std::string_view tag = "COLOR=";
    const std::size_t at = std::string_view(bytes).substr(0, stl_header_size - 8).find(tag);
    if (at == std::string_view::npos) return;
    unsigned shared = 0;
    for (std::size_t channel = 0; channel < 3; ++channel)
        shared |= static_cast<std::uint8_t>(bytes[at + tag.size() + channel]) >> 3U << 5 * channel;
    for (std::size_t end = stl_header_size + facet_size; end <= bytes.size(); end += facet_size) {
        std::uint16_t word = 0;
        std::memcpy(&word, &bytes[end - 2], 2);
        const unsigned color =
            word == 0 || word >= 0x8000 ? shared : word; // 0 is from writers without colour
        word = static_cast<std::uint16_t>(0x8000 | (color & 31) << 10 | (color & 31 << 5) | color >> 10);
        std::memcpy(&bytes[end - 2], &word, 2);
    }
}

/// In lower case, and empty if it has no facets.
std::string plain_solids(std::string_view text) {
    std::string out;
    out.reserve(text.size());
    bool in_solid = false;
    bool has_facets = false;
    for (int line = 1, corners = 0; !text.empty(); ++line) {
        std::string_view rest = take_line(text);
        const std::string keyword = lower_case(take_word(rest));
        in_solid = keyword == "solid" || (in_solid && keyword != "endsolid");
        has_facets |= keyword.starts_with("facet");
        if (keyword == "vertex") ++corners;
        if (keyword == "endloop" && corners != 0 && std::exchange(corners, 0) != 3)
            throw InputError("a facet does not have three vertices", {}, line);
        if (keyword == "facet") corners = 0;
        if (!keyword.empty())
            out.append(keyword).append(" ").append(keyword == "solid" ? rest : lower_case(rest)).append("\n");
    }
    if (in_solid) throw InputError(R"(the file is truncated: "endsolid" is missing)");
    return has_facets ? out : "";
}

} // namespace

// A binary file's header is free text, and often starts with "solid" as a text file does.
Source prepare_stl(std::string bytes, ModelBuilder& builder) {
    const std::size_t size = bytes.size();
    std::uint32_t triangles = 0;
    if (size >= stl_header_size) std::memcpy(&triangles, &bytes[stl_header_size - 4], 4);
    const std::size_t binary_size = stl_header_size + triangles * facet_size;
    if (triangles == 0 && size == binary_size) return {.format = AssimpFormat::Stl};
    if (triangles > 0 && size >= binary_size) {
        if (size - binary_size >= facet_size)
            builder.leave_out(
                fmt::format("{} bytes after the last triangle that the header counts", size - binary_size));
        bytes.resize(binary_size);
        convert_magics_colors(bytes);
        bytes.replace(0, stl_header_size - 4, stl_header_size - 4, ' ');
        return {.format = AssimpFormat::Stl, .bytes = std::move(bytes)};
    }

    const std::string text = to_utf8(std::move(bytes));
    if (lower_case(trimmed(text).substr(0, 5)) != "solid" || text.find('\0') < stl_header_size)
        throw InputError(
            fmt::format("it is not a text STL file, and as a binary one it is empty or truncated: "
                        "{} bytes for {} triangles",
                        size, triangles));
    return {.format = AssimpFormat::Stl, .bytes = plain_solids(text)};
}

} // namespace raystack::assimp
