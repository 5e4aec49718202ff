#include "import/assimp/obj_geometry.h"

#include "import/mesh_parts.h"
#include "import/text.h"
#include "support/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace raystack::assimp {
namespace {

constexpr std::array<std::string_view, 3> vertex_keywords{"v", "vt", "vn"};

std::size_t kind_of(std::string_view keyword) {
    return std::ranges::find(vertex_keywords, keyword) - vertex_keywords.begin();
}

template <class Number>
void append_number(std::string& out, char before, Number number) {
    std::array<char, 32> text{before};
    out.append(text.data(), std::to_chars(text.data() + 1, text.data() + text.size(), number).ptr);
}

void append_vector(std::string& out, Vec3 vector) {
    for (int axis = 0; axis < 3; ++axis) append_number(out, ' ', is_nan(vector[axis]) ? NAN : vector[axis]);
}

} // namespace

ObjGeometry::ObjGeometry(std::string_view text, ModelBuilder& builder) : builder_(builder) {
    while (!text.empty()) {
        std::string_view line = take_line(text);
        if (const std::size_t kind = kind_of(take_word(line)); kind < totals_.size()) ++totals_[kind];
    }
}

float ObjGeometry::read_number(std::string_view word, int line) {
    std::string_view rest = word;
    double number = 0;
    if (!take_leading_number(rest, number))
        throw InputError(fmt::format("expected a number, not {}", quoted_word(word)), {}, line);
    if (!rest.empty() && !std::exchange(has_warned_of_a_number_, true))
        builder_.warn(fmt::format("some numbers are misspelt: {} on line {} is read as {}", quoted_word(word),
                                  line, number));
    return static_cast<float>(number);
}

void ObjGeometry::add_vertex_data(std::string_view keyword, std::string_view values, int line) {
    std::array<float, 7> numbers{};
    std::size_t count = 0;
    while (!values.empty() && count < numbers.size()) numbers[count++] = read_number(take_word(values), line);
    if (count < 3 && keyword != "vt")
        throw InputError(fmt::format(R"("{}" needs at least three values)", keyword), {}, line);
    ++so_far_[kind_of(keyword)];

    const Vec3 first{numbers[0], numbers[1], numbers[2]};
    if (keyword != "v") {
        append_vector(uvs_and_normals_.append(keyword), first);
        uvs_and_normals_ += '\n';
        return;
    }
    if (count >= 6) {
        colors_.resize(positions_.size());
        colors_.emplace_back(Color{numbers[3], numbers[4], numbers[5]});
    }
    positions_.push_back(first); // a fourth value is a weight, which only free-form surfaces use
}

/// Counted from 1, with 0 for none.
ObjGeometry::Indices ObjGeometry::read_corner(std::string_view word, int line) {
    Indices corner{};
    std::string_view rest = word;
    for (std::size_t kind = 0; kind < corner.size() && !rest.empty(); ++kind) {
        std::string_view digits = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
        if (digits.empty() && kind > 0) continue;
        if (digits.starts_with('+')) digits.remove_prefix(1);
        std::int64_t& index = corner[kind];
        if (std::from_chars(digits.begin(), digits.end(), index).ptr != digits.end())
            throw InputError(fmt::format("expected an index, not {}", quoted_word(word)), {}, line);
        if (index < 0) index += so_far_[kind] + 1;
        if (index >= 1 && index <= totals_[kind]) continue;
        if (kind == 0)
            throw InputError(
                fmt::format("the index {} names none of the {} vertices", quoted_word(digits), totals_[0]),
                {}, line);
        builder_.warn(
            fmt::format("some faces name {} that the file does not have", kind == 1 ? "UVs" : "normals"));
        index = 0;
    }
    return corner;
}

bool ObjGeometry::write_face(std::string_view corners, int line, std::string& out) {
    corners_.clear();
    while (!corners.empty()) corners_.push_back(read_corner(take_word(corners), line));
    const bool has_uvs = std::ranges::all_of(corners_, [](const Indices& corner) { return corner[1] > 0; });
    const bool has_normals =
        std::ranges::all_of(corners_, [](const Indices& corner) { return corner[2] > 0; });
    out += 'f';
    for (const auto& [position, uv, normal] : corners_) {
        append_number(out, ' ', position);
        if (has_uvs) append_number(out, '/', uv);
        if (has_normals) append_number(out.append(has_uvs ? "" : "/"), '/', normal);
    }
    out += '\n';
    return has_normals;
}

std::string ObjGeometry::vertex_data() const {
    const auto is_in_bytes = [](const std::optional<Color>& color) { return color && is_byte_code(*color); };
    const Color white = splat(std::ranges::any_of(colors_, is_in_bytes) ? 255 : 1);
    std::string out;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
        append_vector(out.append("v"), positions_[i]);
        if (!colors_.empty()) append_vector(out, i < colors_.size() ? colors_[i].value_or(white) : white);
        out += '\n';
    }
    return out.append(uvs_and_normals_);
}

} // namespace raystack::assimp
