#pragma once

#include "menus/menus.h"

namespace raystack::gui {

/// The dock and commands for a user's own program.
void add_program_tools(const Workbench& bench, QMenu* panels, CommandMenu& debug);

} // namespace raystack::gui
