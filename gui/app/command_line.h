#pragma once

#include "options/scene_options.h"

namespace raystack::gui {

struct CommandLine {
    std::filesystem::path examples; ///< the folder of bundled scenes
    std::filesystem::path file;
    std::optional<Pixel> pixel;
    std::optional<std::filesystem::path> screenshot;
    SceneOptions options;
};

/// Nothing if it only asked for help or the version, which is then printed. Throws InputError.
std::optional<CommandLine> parse_command_line(int argc, const char* const* argv);

} // namespace raystack::gui
