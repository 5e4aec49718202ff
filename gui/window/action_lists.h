// Tool bars and context menus, made of the menus' own actions.
#pragma once

#include <QStringList>

class QMenu;
class QToolBar;
class QWidget;

namespace raystack::gui {

/// Each entry is the id of one of the window's actions, or "|" for a separator, or ">" for the gap that puts
/// the rest on the right. An id with a leading "+" shows its text beside its icon.
QToolBar* make_tool_bar(const QWidget& window, const QStringList& entries);

/// Each entry is an id, or "|".
QMenu* make_context_menu(QWidget& window, const QStringList& entries);

} // namespace raystack::gui
