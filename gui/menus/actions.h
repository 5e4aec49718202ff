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
    QKeySequence alternative; ///< a second shortcut, which the menu does not show
};

/// The only way an action is made, so each has an id, a menu entry and a tooltip.
QAction* add_action(QMenu* menu, const ActionSpec& spec);

/// The same, for the entry that opens a menu.
QAction* describe(QAction* action, const ActionSpec& spec);

/// Enables the action, or disables it with a tooltip that says why.
void set_available(QAction* action, bool available, const QString& why_not);

/// What the action does, without its keys.
QString help_of(const QAction& action);

/// "Ctrl+Shift+Z or Ctrl+Y".
QString keys_of(const QAction& action);

} // namespace raystack::gui
