#pragma once

#include "support/size_limit.h"

#include <optional>
#include <string>
#include <string_view>

namespace raystack {

/// The text of a PNG's first tEXt, zTXt or iTXt chunk with that keyword, wherever in the file it is.
/// Throws InputError if the bytes are not a whole PNG, or the text is over the limit.
std::optional<std::string> find_png_text(std::string_view png, std::string_view keyword,
                                         const SizeLimit& limit);

} // namespace raystack
