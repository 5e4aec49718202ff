#pragma once

#include "capture/capture.h"

#include <filesystem>

namespace raystack {

/// Reads the files that a program's sites name, unless the capture has them. A relative name is looked for in
/// each of the folders, and a file that is not found is left out. Only for a program that was just run here:
/// a capture from elsewhere could name any file.
void read_program_sources(Capture& capture, const std::vector<std::filesystem::path>& folders);

} // namespace raystack
