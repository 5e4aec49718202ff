#include "options/flag_values.h"

#include "support/error.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace raystack {
namespace {

/// Exactly `Count` finite numbers, each but the last followed by one of `separators`.
template <class Number, std::size_t Count>
std::array<Number, Count> parse_list(std::string_view flag, std::string_view text, std::string_view form,
                                     std::string_view separators = ",") {
    std::array<Number, Count> numbers{};
    std::string_view rest = text;
    for (Number& number : numbers) {
        const bool last = &number == &numbers.back();
        std::string_view field = last ? rest : rest.substr(0, rest.find_first_of(separators));
        rest.remove_prefix(std::min(field.size() + 1, rest.size()));
        field.remove_prefix(std::min(field.find_first_not_of(" +"), field.size()));
        field = field.substr(0, field.find_last_not_of(' ') + 1);
        const auto [end, error] = std::from_chars(field.begin(), field.end(), number);
        if (error != std::errc{} || end != field.end() || !std::isfinite(static_cast<double>(number)))
            throw InputError(fmt::format("{} takes {}, not \"{}\"", flag, form, text));
    }
    return numbers;
}

} // namespace

std::int64_t parse_integer(std::string_view flag, std::string_view text) {
    return parse_list<std::int64_t, 1>(flag, text, "a whole number")[0];
}

int parse_integer(std::string_view flag, std::string_view text, int low, int high) {
    const std::int64_t number = parse_integer(flag, text);
    if (number < low || number > high)
        throw InputError(fmt::format("{} must be from {} to {}, not {}", flag, low, high, number));
    return static_cast<int>(number);
}

float parse_number(std::string_view flag, std::string_view text) {
    return parse_list<float, 1>(flag, text, "a number, such as -1.5")[0];
}

Vec3 parse_vector(std::string_view flag, std::string_view text) {
    const auto [x, y, z] = parse_list<float, 3>(flag, text, "three numbers, such as 0,1.5,2");
    return {x, y, z};
}

std::array<int, 2> parse_size(std::string_view flag, std::string_view text) {
    return parse_list<int, 2>(flag, text, "WIDTHxHEIGHT, such as 16x9", "xX");
}

Rect parse_rect(std::string_view flag, std::string_view text) {
    const auto [x, y, width, height] =
        parse_list<int, 4>(flag, text, "X,Y,WIDTH,HEIGHT, such as 100,50,64,32");
    return {x, y, width, height};
}

Pixel parse_pixel(const std::string& text) {
    const auto [x, y] = parse_list<int, 2>("--pixel", text, "X,Y from the top left, such as 640,360");
    return {x, y};
}

} // namespace raystack
