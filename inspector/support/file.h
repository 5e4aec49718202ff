#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace raystack {

/// The file's bytes. Throws InputError, naming the file and the cause.
std::string read_file(const std::filesystem::path& path);

/// Replaces the file in one step: after a failure or a kill, the old file is whole and no part of the
/// new one has its name. Throws InputError.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws what `write_file` would for a place that cannot be written, so that long work can fail first.
void require_writable(const std::filesystem::path& path);

/// The extension in lower case, with its dot: ".png" for "Shot.PNG".
std::string extension_of(const std::filesystem::path& path);

} // namespace raystack
