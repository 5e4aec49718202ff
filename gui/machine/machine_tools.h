// Choosing the machine that renders, and what to do when it cannot.
#pragma once

#include "menus/command_menu.h"

namespace raystack::gui {

void add_machine_entries(CommandMenu& menu, Session& session, QWidget& window);

/// Shows the render's Hindrance, with its remedies.
QWidget* make_hindrance_banner(Session& session, QWidget& window);

} // namespace raystack::gui
