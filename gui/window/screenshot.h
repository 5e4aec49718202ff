#pragma once

#include "worker/file_work.h"

class QWidget;

namespace raystack::gui {

/// Draws the widget now. The result compresses that picture to a PNG, on whichever thread calls it.
Encoder screenshot_of(QWidget& widget);

} // namespace raystack::gui
