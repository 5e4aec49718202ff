#pragma once

#include "window/actions.h"

#include <QDockWidget>

namespace raystack::gui {

/// A panel's frame, with a title bar in the editor's style.
class Dock : public QDockWidget {
public:
    /// `toggle` describes the entry in `menu` that shows and hides it, and gives the dock its title and icon.
    Dock(QWidget* panel, QMenu* menu, const ActionSpec& toggle);
};

} // namespace raystack::gui
