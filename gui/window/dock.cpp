#include "window/dock.h"

#include "style/label.h"
#include "style/theme.h"

#include <QAction>
#include <QHBoxLayout>
#include <QToolButton>

namespace raystack::gui {
namespace {

QWidget* make_title_bar(QDockWidget* dock, const QIcon& icon) {
    auto* symbol = new Label("dock_icon");
    symbol->setPixmap(icon.pixmap(16));
    auto* title = new Label("dock_name");
    title->setText(dock->windowTitle());
    auto* close = new QToolButton;
    close->setIcon(themed_icon("close"));
    close->setToolTip("Hide this panel; the View menu brings it back");
    close->setFocusPolicy(Qt::NoFocus);
    QObject::connect(close, &QToolButton::clicked, dock, &QWidget::close);

    auto* bar = new QWidget;
    bar->setObjectName("dock_title");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(9, 4, 4, 4);
    row->addWidget(symbol);
    row->addWidget(title, 1);
    row->addWidget(close);
    return bar;
}

} // namespace

Dock::Dock(QWidget* panel, QMenu* menu, const ActionSpec& toggle)
    : QDockWidget(QString(toggle.text).remove('&')) {
    setObjectName(toggle.id + ".dock");
    setWidget(panel);
    setTitleBarWidget(make_title_bar(this, themed_icon(toggle.icon)));

    QAction* action = add_action(menu, toggle);
    action->setCheckable(true);
    action->setChecked(true);
    action->setIconVisibleInMenu(false);
    connect(action, &QAction::triggered, toggleViewAction(), &QAction::trigger);
    connect(toggleViewAction(), &QAction::toggled, action, &QAction::setChecked);
}

} // namespace raystack::gui
