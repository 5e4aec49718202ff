#pragma once

#include "model/document.h"
#include "model/live_render.h"

#include <QImage>

namespace raystack::gui {

/// A line round what can be seen of the selected nodes and their descendants, brighter for the active one, in
/// an image of the sight's size. `width` is in its pixels. Null if none of them is in sight.
QImage outline_of(const Seen& seen, const Document& document, int width);

} // namespace raystack::gui
