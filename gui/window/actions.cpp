#include "window/actions.h"

#include "style/text.h"
#include "style/theme.h"

#include <QMenu>

namespace raystack::gui {

QAction* add_action(QMenu* menu, const ActionSpec& spec) {
    QAction* action = menu->addAction(spec.text);
    action->setObjectName(spec.id);
    if (!spec.icon.isEmpty()) action->setIcon(themed_icon(spec.icon));
    action->setShortcut(spec.shortcut);
    const QString keys = spec.shortcut.toString(QKeySequence::NativeText);
    action->setProperty("help", keys.isEmpty() ? spec.help : spec.help + " (" + keys + ")");
    set_available(action, true, {});
    menu->setToolTipsVisible(true);
    return action;
}

void set_available(QAction* action, bool available, const QString& why_not) {
    const QString help = action->property("help").toString();
    action->setEnabled(available);
    action->setToolTip(plain_tooltip(available ? help : help + "\n" + why_not));
}

} // namespace raystack::gui
