#include "import/ply_file.h"

#include "import/text.h"
#include "support/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdint>

namespace raystack::ply {
namespace {

Scalar scalar_named(std::string_view name, int line) {
    constexpr std::array<std::string_view, 16> names{
        "char", "int8",  "uchar", "uint8",  "short", "int16",   "ushort", "uint16",
        "int",  "int32", "uint",  "uint32", "float", "float32", "double", "float64"};
    const auto* found = std::ranges::find(names, name);
    if (found == names.end())
        throw InputError(fmt::format("a property has the unknown type {}", quoted_word(name)), {}, line);
    return static_cast<Scalar>((found - names.begin()) / 2);
}

Element parse_element(std::string_view words, int line) {
    Element element{.name = lower_case(take_word(words))};
    if (std::from_chars(words.begin(), words.end(), element.count).ec != std::errc{})
        throw InputError(fmt::format("expected a count, not {}", quoted_word(words)), {}, line);
    return element;
}

Property parse_property(std::string_view words, int line) {
    Property property;
    if (words.starts_with("list")) {
        take_word(words);
        property.length_type = scalar_named(take_word(words), line);
    }
    property.type = scalar_named(take_word(words), line);
    property.name = lower_case(take_word(words));
    return property;
}

template <class Stored>
std::optional<double> take_stored(std::string_view& bytes, bool big_endian) {
    std::array<char, sizeof(Stored)> stored{};
    if (bytes.size() < stored.size()) return std::nullopt;
    bytes.remove_prefix(bytes.copy(stored.data(), stored.size()));
    if (big_endian) std::ranges::reverse(stored);
    return std::bit_cast<Stored>(stored);
}

} // namespace

std::optional<std::size_t> Element::find(std::initializer_list<std::string_view> names) const {
    for (const std::string_view wanted : names)
        if (const auto found = std::ranges::find(properties, wanted, &Property::name);
            found != properties.end())
            return found - properties.begin();
    return std::nullopt;
}

File::File(std::string bytes) : bytes_(std::move(bytes)) {
    const std::string_view header = std::string_view(bytes_).substr(0, bytes_.find("end_header"));
    if (header.find("binary_little_endian") == header.find("binary_big_endian")) // it has neither
        bytes_ = to_utf8(std::move(bytes_));
    rest_ = bytes_;
    read_header();
    if (encoding_ != "ascii" && encoding_ != "binary_little_endian" && encoding_ != "binary_big_endian")
        throw InputError(fmt::format("the header gives the unknown format {}", quoted_word(encoding_)));
}

void File::read_header() {
    std::string_view first;
    for (; first.empty() && !rest_.empty(); ++line_) first = take_line(rest_);
    if (lower_case(first) != "ply") throw InputError(R"(it does not start with "ply")");
    const bool ends_in_returns = *(rest_.data() - 1) == '\r';
    while (!rest_.empty()) {
        std::string_view words = take_line(rest_);
        ++line_;
        const std::string keyword = lower_case(take_word(words));
        if (keyword == "format") {
            encoding_ = take_word(words);
        } else if (keyword == "element") {
            elements_.push_back(parse_element(words, line_));
        } else if (keyword == "property" && !elements_.empty()) {
            elements_.back().properties.push_back(parse_property(words, line_));
        } else if (keyword == "comment" && lower_case(take_word(words)) == "texturefile") {
            texture_files_.emplace_back(words);
        } else if (keyword == "end_header") {
            // A line feed after a lone carriage return is the body's first byte.
            if (ends_in_returns && *(rest_.data() - 1) == '\n') rest_ = {rest_.data() - 1, rest_.size() + 1};
            return;
        }
    }
    throw InputError("the file is truncated in its header");
}

std::optional<double> File::take_binary(Scalar type) {
    const bool big = encoding_[7] == 'b';
    switch (type) {
    case Scalar::Char: return take_stored<std::int8_t>(rest_, big);
    case Scalar::UChar: return take_stored<std::uint8_t>(rest_, big);
    case Scalar::Short: return take_stored<std::int16_t>(rest_, big);
    case Scalar::UShort: return take_stored<std::uint16_t>(rest_, big);
    case Scalar::Int: return take_stored<std::int32_t>(rest_, big);
    case Scalar::UInt: return take_stored<std::uint32_t>(rest_, big);
    case Scalar::Float: return take_stored<float>(rest_, big);
    case Scalar::Double: break;
    }
    return take_stored<double>(rest_, big);
}

std::optional<double> File::take_text(std::string_view& line) const {
    if (line.empty()) return std::nullopt;
    if (double number = 0; take_number(line, number)) return number;
    throw InputError(fmt::format("expected a number, not {}", quoted_word(take_word(line))), {}, line_);
}

const Row& File::read_row(const Element& element, std::size_t index) {
    const bool is_text = encoding_[0] == 'a';
    std::string_view line;
    for (; is_text && line.empty() && !rest_.empty(); ++line_) line = take_line(rest_);
    const auto take = [&](Scalar type) {
        if (const std::optional<double> value = is_text ? take_text(line) : take_binary(type)) return *value;
        throw InputError(fmt::format(R"(the file is truncated or damaged after {} of {} "{}" elements)",
                                     index, element.count, to_utf8(element.name)),
                         {}, is_text ? std::optional(line_) : std::nullopt);
    };

    row_.resize(element.properties.size());
    for (std::size_t i = 0; i < row_.size(); ++i) {
        const Property& property = element.properties[i];
        row_[i].clear();
        // Some exporters declare a list on the vertices that they never write.
        if (is_text && i > 0 && property.length_type && line.empty() && element.name == "vertex") continue;
        const double length = property.length_type ? take(*property.length_type) : 1;
        while (static_cast<double>(row_[i].size()) < length) row_[i].push_back(take(property.type));
    }
    return row_;
}

} // namespace raystack::ply
