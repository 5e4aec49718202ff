#pragma once

#include "menus/menus.h"

namespace raystack::gui {

/// The File menu's entries that save and export the capture.
void add_share_entries(CommandMenu& menu, const Workbench& bench);

} // namespace raystack::gui
