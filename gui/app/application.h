#pragma once

#include "app/command_line.h"

#include <memory>

class QApplication;

namespace raystack::gui {

/// Starts Qt, with the theme: on the display, or offscreen for a screenshot. Throws InputError if there is no
/// display. If there is one that cannot be used, Qt allows no return, so this reports it and exits.
std::unique_ptr<QApplication> make_application(const CommandLine& line);

} // namespace raystack::gui
