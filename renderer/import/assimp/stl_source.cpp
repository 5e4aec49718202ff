#include "import/assimp/source.h"

#include "import/text.h"
#include "support/error.h"

#include <fmt/core.h>

#include <cstring>

namespace raystack::assimp {

// A binary file's header is free text, and often starts with "solid" as a text file does.
Source prepare_stl(std::string bytes) {
    constexpr std::size_t header_size = 84;
    constexpr std::size_t triangle_size = 50;
    std::uint32_t triangles = 0;
    if (bytes.size() >= header_size) std::memcpy(&triangles, &bytes[header_size - 4], 4);
    const std::size_t binary_size = header_size + triangles * triangle_size;
    if (triangles > 0 && bytes.size() >= binary_size) {
        bytes.resize(binary_size);
        return {.format = AssimpFormat::Stl, .bytes = std::move(bytes)};
    }

    const std::size_t size = bytes.size();
    const std::string content = to_utf8(std::move(bytes));
    std::string_view text = trimmed(content);
    if (lower_case(text.substr(0, 5)) != "solid" || text.find('\0') < header_size)
        throw InputError(
            fmt::format("it is not a text STL file, and as a binary one it is empty or truncated: "
                        "{} bytes for {} triangles",
                        size, triangles));

    Source source{.format = AssimpFormat::Stl};
    source.bytes.reserve(text.size());
    bool in_solid = false;
    while (!text.empty()) {
        std::string_view rest = take_line(text);
        const std::string keyword = lower_case(take_word(rest));
        in_solid = keyword == "solid" || (in_solid && keyword != "endsolid");
        if (!keyword.empty())
            source.bytes.append(keyword)
                .append(" ")
                .append(keyword == "solid" ? rest : lower_case(rest))
                .append("\n");
    }
    if (in_solid) throw InputError(R"(the file is truncated: "endsolid" is missing)");
    return source;
}

} // namespace raystack::assimp
