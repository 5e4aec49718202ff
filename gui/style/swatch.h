#pragma once

#include "capture/capture.h"
#include "worker/picture.h"

#include <QIcon>

namespace raystack::gui {

/// As a picture with that look shows it.
QColor shown_color(const Float3& linear, const Look& look);

/// Unexposed; a colour brighter than white is dimmed until it fits, which keeps its hue.
QColor shown_color(const Float3& linear);

/// A rounded square of the colour, which a selected row does not tint.
QIcon swatch(const QColor& color, int size = 12);

} // namespace raystack::gui
