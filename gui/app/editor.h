#pragma once

#include "app/command_line.h"

namespace raystack::gui {

/// Runs the window until it is closed or its screenshot is saved. Throws if what the command line asked for
/// cannot be done; a later failure is shown in the window.
void run_editor(const CommandLine& line);

} // namespace raystack::gui
