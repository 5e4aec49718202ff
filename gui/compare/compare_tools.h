#pragma once

#include "menus/menus.h"

namespace raystack::gui {

/// The Differences dock, and the Compare menu's entries for whole frames. It comes after the capture tools
/// and the finding tools, whose menu, Compare panel and layers it uses.
void add_compare_tools(const Workbench& bench, QMenu* panels, CommandMenu& debug);

} // namespace raystack::gui
