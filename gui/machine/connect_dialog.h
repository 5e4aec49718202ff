#pragma once

#include "remote/address.h"

#include <functional>

class QWidget;

namespace raystack::gui {

/// Opens the Connect dialog, and returns at once. It starts from `current`, or the host that was chosen last.
void ask_for_machine(QWidget& parent, const remote::Address& current,
                     const std::function<void(const remote::Address&)>& chosen);

} // namespace raystack::gui
