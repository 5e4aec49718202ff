#pragma once

#include "menus/menus.h"

namespace raystack::gui {

/// The docks that show a capture, and the commands that step through it.
void add_capture_tools(const Workbench& bench, QMenu* panels, CommandMenu& debug);

} // namespace raystack::gui
