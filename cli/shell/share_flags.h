// The flags that say what a saved capture holds, and the exports: of `trace`, `show` and `probe`.
#pragma once

#include "capture/capture.h"

#include <filesystem>

namespace CLI {
class App;
}

namespace raystack::cli {

struct ShareArguments {
    bool pack = false;  ///< of `trace`
    bool image = false; ///< of `trace`
    std::optional<std::filesystem::path> csv, obj;
    std::optional<std::filesystem::path> save_image; ///< of `show`
};

void add_share_flags(CLI::App& command, ShareArguments& share);

/// Throws InputError for a file that could not be written, so that long work can fail first.
void check_exports(const ShareArguments& share);
void write_exports(const ShareArguments& share, const Capture& capture, std::optional<int> sample);

} // namespace raystack::cli
