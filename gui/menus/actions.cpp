#include "menus/actions.h"

#include "style/text.h"
#include "style/theme.h"

#include <QMenu>

namespace raystack::gui {

QAction* describe(QAction* action, const ActionSpec& spec) {
    action->setObjectName(spec.id);
    action->setText(spec.text);
    if (!spec.icon.isEmpty()) action->setIcon(themed_icon(spec.icon));
    QList<QKeySequence> shortcuts{spec.shortcut, spec.alternative};
    shortcuts.removeAll(QKeySequence());
    action->setShortcuts(shortcuts);
    action->setProperty("help", spec.help);
    set_available(action, true, {});
    return action;
}

QAction* add_action(QMenu* menu, const ActionSpec& spec) {
    menu->setToolTipsVisible(true);
    return describe(menu->addAction(spec.text), spec);
}

void set_available(QAction* action, bool available, const QString& why_not) {
    const QString keys = keys_of(*action);
    const QString help = keys.isEmpty() ? help_of(*action) : help_of(*action) + " (" + keys + ")";
    action->setEnabled(available);
    action->setToolTip(plain_tooltip(available ? help : help + "\n" + why_not));
}

QString help_of(const QAction& action) {
    return action.property("help").toString();
}

QString keys_of(const QAction& action) {
    QStringList keys;
    for (const QKeySequence& shortcut : action.shortcuts())
        keys << shortcut.toString(QKeySequence::NativeText);
    return keys.join(" or ");
}

} // namespace raystack::gui
