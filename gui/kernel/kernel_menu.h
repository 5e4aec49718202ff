#pragma once

#include "menus/menus.h"

namespace raystack::gui {

/// For the Render menu: making, choosing and editing a kernel, and how the integrator is built.
void add_kernel_entries(CommandMenu& menu, const Workbench& bench);

} // namespace raystack::gui
