// Nodes on the clipboard. To other programs, and to other windows, they are the text of a .rscene.
#pragma once

#include "model/document.h"

namespace raystack::gui {

void copy_selection(const Document& document);

/// Adds what the clipboard holds, and selects it. The document refuses text that is not a scene.
void paste_into(Document& document);

} // namespace raystack::gui
