#pragma once

#include <filesystem>
#include <string_view>

namespace raystack {

/// The file that a model in `folder` means by `reference`, which may have backslashes, quotes, the wrong
/// letter case, or folders of its author's machine. If there is none, where it should have been.
std::filesystem::path find_file(const std::filesystem::path& folder, std::string_view reference);

bool file_exists(const std::filesystem::path& path);

} // namespace raystack
