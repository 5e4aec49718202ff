#pragma once

#include "menus/menus.h"

namespace raystack::gui {

/// Adds the Screenshot submenu. It finds the window's plots by itself, and gives each a context menu.
void add_screenshot_menu(CommandMenu& parent, const Workbench& bench);

} // namespace raystack::gui
