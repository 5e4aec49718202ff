// A user's integrator on disk.
#pragma once

#include "scene/assets.h"

#include <filesystem>

namespace raystack {

struct KernelFiles {
    SourceAsset sources;
    /// Where an include that was not found would be, for one who waits for files to change.
    std::vector<std::filesystem::path> absent;
};

/// Reads the file and all that its #include lines name, in its folder, relative to it or in `folders`,
/// whether or not an #if leaves them out. It compiles nothing. Throws InputError if the file itself cannot be
/// read.
KernelFiles read_kernel_files(const std::filesystem::path& file,
                              const std::vector<std::filesystem::path>& folders = {});

/// The text that a new kernel starts from: "ambient_occlusion", "path" or "whitted".
std::string_view kernel_template(std::string_view name);

} // namespace raystack
