#pragma once

#include <QKeySequence>
#include <QString>

class QAction;
class QMenu;

namespace raystack::gui {

struct ActionSpec {
    QString id; ///< "file.open"; the action's object name
    QString text;
    QString icon;
    QString help;
    QKeySequence shortcut;
};

/// The only way an action is made, so each has an id, a menu entry and a tooltip.
QAction* add_action(QMenu* menu, const ActionSpec& spec);

/// Enables the action, or disables it with a tooltip that says why.
void set_available(QAction* action, bool available, const QString& why_not);

} // namespace raystack::gui
