#include "program/program_tools.h"

namespace raystack::gui {

void add_program_tools([[maybe_unused]] const Workbench& bench, [[maybe_unused]] QMenu* panels,
                       [[maybe_unused]] CommandMenu& debug) {}

} // namespace raystack::gui
