#pragma once

#include <filesystem>
#include <string_view>

namespace raystack::gui {

/// Writes `pattern`, say "shots/hall.png", as "shots/hall-0001.png" or with the number after the highest that
/// is there. It does so in one step, and replaces nothing, whoever else is writing. Throws InputError.
std::filesystem::path write_numbered_file(const std::filesystem::path& pattern, std::string_view bytes);

} // namespace raystack::gui
