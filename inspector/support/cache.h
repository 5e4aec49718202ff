#pragma once

#include <filesystem>
#include <string_view>

namespace raystack {

/// A folder of the user's cache, which is made if it can be. Throws DeviceError if there is no home.
std::filesystem::path cache_folder(std::string_view name);

/// Puts the file last in line for removal, and says whether it is there.
bool mark_used(const std::filesystem::path& file);

} // namespace raystack
