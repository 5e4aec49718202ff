// What a file is to the editor. Dialogs, drops and `FileAccess::start_reading` all go by this.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace raystack::gui {

enum class FileRole { Scene, Model, Capture, Screenshot, Sky, Unknown };

/// By its extension, in any letter case.
FileRole role_of(const std::filesystem::path& path);

/// In lower case, with their dots.
std::vector<std::string_view> extensions_of(FileRole role);

} // namespace raystack::gui
