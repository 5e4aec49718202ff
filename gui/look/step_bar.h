#pragma once

#include "menus/menus.h"

namespace raystack::gui {

class ValuesPanel;

/// The Debug menu's entries for stepping, and a bar of them, with the condition's field, on the panel.
void add_step_commands(const Workbench& bench, CommandMenu& debug, ValuesPanel& panel);

} // namespace raystack::gui
