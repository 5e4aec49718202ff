#pragma once

#include "menus/menus.h"

namespace raystack::gui {

/// The Pins dock, and the commands that pick otherwise than by a click.
void add_pick_tools(const Workbench& bench, QMenu* panels, CommandMenu& debug);

} // namespace raystack::gui
