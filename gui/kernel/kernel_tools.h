#pragma once

#include "menus/menus.h"

namespace raystack::gui {

/// Adds the Kernel dock, and brings it and the inspector's docks forward when they have news of the kernel.
void add_kernel_tools(const Workbench& bench, QMenu* panels);

} // namespace raystack::gui
