#include "window/action_lists.h"

#include "fields/controls.h"

#include <QMenu>
#include <QPushButton>
#include <QToolBar>
#include <QToolButton>

#include <stdexcept>

namespace raystack::gui {
namespace {

QAction* action_named(const QWidget& window, const QString& id) {
    if (auto* action = window.findChild<QAction*>(id)) return action;
    throw std::logic_error("no action has the id " + id.toStdString());
}

} // namespace

QToolBar* make_tool_bar(const QWidget& window, const QStringList& entries) {
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (const QString& entry : entries) {
        if (entry == "|") {
            bar->addSeparator();
        } else if (entry == ">") {
            auto* gap = new QWidget;
            gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
            bar->addWidget(gap);
        } else {
            const bool with_text = entry.startsWith('+');
            QAction* action = action_named(window, entry.mid(with_text ? 1 : 0));
            // A style sheet cannot part an icon from its text.
            if (with_text && !action->icon().isNull())
                action->setIconText(" " + action->iconText().remove("…"));
            if (!with_text) action->setPriority(QAction::LowPriority);
            bar->addAction(action);
            static_cast<QToolButton*>(bar->widgetForAction(action))->setPopupMode(QToolButton::InstantPopup);
        }
    }
    return bar;
}

QMenu* make_context_menu(QWidget& window, const QStringList& entries) {
    auto* menu = new QMenu(&window);
    menu->setToolTipsVisible(true);
    for (const QString& entry : entries) {
        if (entry == "|")
            menu->addSeparator();
        else
            menu->addAction(action_named(window, entry));
    }
    return menu;
}

QPushButton* make_button(const QWidget& window, const QString& id, const QString& text) {
    QAction* action = action_named(window, id);
    QPushButton* button = text_button(id + ".button", text);
    button->setIcon(action->icon());
    const auto follow = [button, action] {
        button->setEnabled(action->isEnabled());
        button->setToolTip(action->toolTip());
    };
    QObject::connect(action, &QAction::changed, button, follow);
    QObject::connect(button, &QPushButton::clicked, action, [button, action] {
        if (action->menu() == nullptr) return action->trigger();
        action->menu()->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    follow();
    return button;
}

} // namespace raystack::gui
