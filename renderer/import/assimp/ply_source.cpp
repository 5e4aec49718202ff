#include "import/assimp/source.h"

#include "import/model_builder.h"
#include "import/text.h"
#include "support/error.h"

#include <fmt/core.h>

#include <charconv>

namespace raystack::assimp {
namespace {

/// Sizes are in bytes, as a binary file stores them.
struct Property {
    std::size_t size = 0;
    std::size_t length_size = 0; ///< of a list's leading length; 0 for a single value
};

struct Element {
    std::string name;
    std::size_t count = 0;
    std::vector<Property> properties;
};

struct Header {
    std::string text = "ply\n";
    std::string encoding;
    std::vector<Element> elements;
};

std::size_t size_of(std::string_view type) {
    static const std::map<std::string_view, std::size_t> sizes{
        {"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},  {"short", 2}, {"ushort", 2},
        {"int16", 2}, {"uint16", 2},  {"int", 4},    {"uint", 4},   {"int32", 4}, {"uint32", 4},
        {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    if (!sizes.contains(type)) throw InputError(fmt::format(R"(a property has the unknown type "{}")", type));
    return sizes.at(type);
}

std::size_t count_of(std::string_view word) {
    std::size_t count = 0;
    if (std::from_chars(word.data(), word.data() + word.size(), count).ec != std::errc{})
        throw InputError(
            fmt::format(R"(expected a count, not "{}")", to_utf8(std::string(word.substr(0, 20)))));
    return count;
}

Header take_header(std::string_view& bytes) {
    bytes.remove_prefix(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
    if (lower_case(take_line(bytes)) != "ply") throw InputError(R"(it does not start with "ply")");
    Header header;
    while (!bytes.empty()) {
        const std::string_view line = take_line(bytes);
        std::string_view rest = line;
        const std::string_view keyword = take_word(rest);
        if (keyword == "format") {
            header.encoding = take_word(rest);
        } else if (keyword == "element") {
            header.elements.push_back({.name = std::string(take_word(rest))});
            header.elements.back().count = count_of(rest);
        } else if (keyword == "property" && !header.elements.empty()) {
            Property& property = header.elements.back().properties.emplace_back();
            if (rest.starts_with("list")) {
                take_word(rest);
                property.length_size = size_of(take_word(rest));
            }
            property.size = size_of(take_word(rest));
        } else if (keyword != "end_header" && !line.starts_with("comment TextureFile")) {
            continue;
        }
        header.text.append(line).append("\n");
        if (keyword == "end_header") return header;
    }
    throw InputError("the file is truncated in its header");
}

[[noreturn]] void fail_truncated(const Element& element, std::size_t whole) {
    throw InputError(fmt::format(R"(the file is truncated after {} of {} "{}" elements)", whole,
                                 element.count, to_utf8(element.name)));
}

void require_whole_binary(const Header& header, std::string_view body) {
    const bool big_endian = header.encoding == "binary_big_endian";
    for (const Element& element : header.elements) {
        for (std::size_t i = 0; i < element.count && !element.properties.empty(); ++i) {
            for (const auto [size, length_size] : element.properties) {
                if (body.size() < length_size) fail_truncated(element, i);
                std::size_t length = length_size == 0 ? 1 : 0;
                for (std::size_t byte = 0; byte < length_size; ++byte)
                    length = length << 8 |
                             static_cast<std::uint8_t>(body[big_endian ? byte : length_size - 1 - byte]);
                if ((body.size() - length_size) / size < length) fail_truncated(element, i);
                body.remove_prefix(length_size + length * size);
            }
        }
    }
}

bool has_every_property(const Element& element, std::string_view line) {
    for (const Property& property : element.properties) {
        if (line.empty()) return false;
        const std::size_t length = property.length_size != 0 ? count_of(take_word(line)) : 1;
        for (std::size_t value = 0; value < length; ++value)
            if (take_word(line).empty()) return false;
    }
    return true;
}

/// Copies the body one element a line, without the blank lines that Assimp would take for elements.
void append_whole_text(const Header& header, std::string_view body, std::string& out) {
    for (const Element& element : header.elements) {
        bool strict = true;
        for (std::size_t i = 0; i < element.count; ++i) {
            std::string_view line;
            while (line.empty() && !body.empty()) line = take_line(body);
            // Some exporters declare a property that they never write.
            if (i == 0 && element.count > 1) strict = has_every_property(element, line);
            if (line.empty() || (strict && !has_every_property(element, line))) fail_truncated(element, i);
            out.append(line).append("\n");
        }
    }
}

} // namespace

Source prepare_ply(std::string bytes, ModelBuilder& builder) {
    if (bytes.find("format binary") > bytes.find("end_header") ||
        bytes.find("end_header") == std::string::npos)
        bytes = to_utf8(std::move(bytes));
    std::string_view body = bytes;
    const Header header = take_header(body);
    for (const Element& element : header.elements)
        if (element.count > 0 && element.name != "vertex" && element.name != "face")
            builder.leave_out(fmt::format(R"(PLY "{}" elements)", element.name));

    Source source{.format = AssimpFormat::Ply, .bytes = header.text};
    if (header.encoding == "ascii") {
        append_whole_text(header, body, source.bytes);
    } else {
        require_whole_binary(header, body);
        // Assimp takes a first byte that looks like a line end for part of the header, so one goes before it.
        source.bytes.insert(std::min(source.bytes.find("\nelement"), source.bytes.find("\nend_header")),
                            "\nelement edge 1\nproperty uchar padding");
        source.bytes.append("x").append(body);
    }
    return source;
}

} // namespace raystack::assimp
