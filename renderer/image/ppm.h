// The Portable Pixmap, as text (P3) or binary (P6), and its grey forms (P2, P5).
#pragma once

#include "analysis/raster.h"

#include <string>
#include <string_view>

namespace raystack {

bool is_ppm(std::string_view bytes);

/// Takes one image off the front of `bytes`. A text sample may lie outside 0 to maxval, as a broken tracer's
/// do. With `chatter`, lines among the text samples that are not numbers are appended there instead of being
/// an error. Throws InputError.
Raster take_ppm(std::string_view& bytes, std::string* chatter = nullptr);

} // namespace raystack
