#pragma once

#include "remote/asset_store.h"

namespace raystack::remote {

/// Where one of the client's paths is in a copy of its files. The path is absolute.
std::filesystem::path mirrored(const std::filesystem::path& mirror, const std::filesystem::path& path);

/// Reads and removes a file that another process may replace at any time. Nothing if it is not there.
std::optional<std::string> take_file(const std::filesystem::path& path);

/// Answers one RunProbe. If the link ends first, the program is stopped.
void host_probe(Link& link, AssetStore& assets);

} // namespace raystack::remote
