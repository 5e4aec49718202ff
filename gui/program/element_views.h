// What a program's Tracked arrays went through.
#pragma once

#include "worker/analysed_capture.h"

class QTreeWidget;

namespace raystack::gui {

/// An element's readers and writers, oldest first, with the access behind its finding in red. A row's first
/// column holds the index of its first access under Qt::UserRole.
void list_accesses(QTreeWidget& list, const AnalysedCapture& analysed, const ElementHistory& history);

/// The outputs that moved when their launch was repeated in another shape or order.
void list_movements(QTreeWidget& list, const Capture& capture);

} // namespace raystack::gui
