// Tool bars and context menus, made of the menus' own actions.
#pragma once

#include <QStringList>

class QMenu;
class QPushButton;
class QToolBar;
class QWidget;

namespace raystack::gui {

/// Each entry is the id of one of the window's actions, or "|" for a separator, or ">" for the gap that puts
/// the rest on the right. An id with a leading "+" shows its text beside its icon.
QToolBar* make_tool_bar(const QWidget& window, const QStringList& entries);

/// Each entry is an id, or "|".
QMenu* make_context_menu(QWidget& window, const QStringList& entries);

/// A button for a form, named `id` + ".button", which does what the action does and is enabled when that is.
QPushButton* make_button(const QWidget& window, const QString& id, const QString& text);

} // namespace raystack::gui
