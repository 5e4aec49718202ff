#pragma once

#include "menus/actions.h"

#include <QDockWidget>

class QTabBar;

namespace raystack::gui {

/// A panel's frame. Its title bar holds the tabs of the docks that share its place.
class Dock : public QDockWidget {
public:
    /// `toggle` describes the entry in `menu` that shows and hides it, and gives the dock its title and icon.
    /// Workspaces places it by its id.
    Dock(QWidget& window, QWidget* panel, QMenu* menu, const ActionSpec& toggle);

    /// Shows it, in front of any that share its place.
    void reveal();

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool in_front() const { return isVisible() && !visibleRegion().isEmpty(); }
    void list_tabs();
    void name_tabs();

    QTabBar* tabs_;
    std::vector<Dock*> group_; ///< in the order of the tabs
};

/// The one whose id is "view." and that name.
Dock* find_dock(const QWidget& window, const char* name);

/// Reveals the dock that holds the widget.
void reveal_dock_of(QWidget& widget);

} // namespace raystack::gui
