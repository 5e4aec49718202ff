#include "find/finding_tools.h"

namespace raystack::gui {

void add_finding_tools([[maybe_unused]] const Workbench& bench, [[maybe_unused]] QMenu* panels,
                       [[maybe_unused]] CommandMenu& debug) {}

} // namespace raystack::gui
