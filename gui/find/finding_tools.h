#pragma once

#include "menus/menus.h"

namespace raystack::gui {

/// The docks and commands that look over the whole frame.
void add_finding_tools(const Workbench& bench, QMenu* panels, CommandMenu& debug);

} // namespace raystack::gui
