#pragma once

#include "menus/menus.h"

namespace raystack::gui {

struct ProgramSpec;

/// Opens the Debug Program dialog on `offered`, or if that is null on the program that was debugged last.
void ask_to_debug(FileCommands& commands, const ProgramSpec* offered);

/// File > Debug Program.
void add_debug_program_entry(CommandMenu& menu, FileCommands& commands);

/// The broken programs in `folder`, each of which opens on its finding.
void add_example_programs(CommandMenu& menu, FileCommands& commands, const std::filesystem::path& folder);

} // namespace raystack::gui
