// The spellings of flags' values. Each function throws an InputError that names the flag.
#pragma once

#include "capture/capture.h"
#include "image/rect.h"

#include <raystack/math/vector.h>

#include <string_view>

namespace raystack {

std::int64_t parse_integer(std::string_view flag, std::string_view text);
/// The same, from `low` to `high`.
int parse_integer(std::string_view flag, std::string_view text, int low, int high);

float parse_number(std::string_view flag, std::string_view text);

/// "1,2.5,-3".
Vec3 parse_vector(std::string_view flag, std::string_view text);

/// "1280x720".
std::array<int, 2> parse_size(std::string_view flag, std::string_view text);

/// "100,50,64,32": the top left pixel, the width and the height.
Rect parse_rect(std::string_view flag, std::string_view text);

/// "640,360", as --pixel takes it.
Pixel parse_pixel(const std::string& text);

} // namespace raystack
