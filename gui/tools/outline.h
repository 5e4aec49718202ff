#pragma once

#include "model/document.h"
#include "worker/seen.h"

#include <QImage>

namespace raystack::gui {

/// A line round what can be seen of the selected nodes and their descendants, brighter for the active one.
/// The sight lies in `frame`, and the result covers a view of that size. Null if none of them is in sight.
QImage outline_of(const Seen& seen, const Document& document, const QRectF& frame, QSize view,
                  double pixel_ratio);

} // namespace raystack::gui
