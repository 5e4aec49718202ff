// A file that holds unfinished work. Only the RayStack that wrote it can go on from it.
#pragma once

#include "resume/work.h"

#include <filesystem>

namespace raystack {

void save_checkpoint(const std::filesystem::path& path, const std::string& fingerprint,
                     const Harvest& harvest);

/// Throws InputError unless the file is whole, is of that work, and has no more samples than the settings.
Harvest load_checkpoint(const std::filesystem::path& path, const std::string& fingerprint,
                        const Settings& settings);

} // namespace raystack
