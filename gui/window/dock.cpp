#include "window/dock.h"

#include "style/theme.h"

#include <QAction>
#include <QHBoxLayout>
#include <QMainWindow>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QTabBar>
#include <QTimer>
#include <QToolButton>

#include <algorithm>

namespace raystack::gui {
namespace {

class DockTabs : public QTabBar {
protected:
    QSize tabSizeHint(int tab) const override {
        constexpr int around_icon = 10;
        const QSize usual = QTabBar::tabSizeHint(tab);
        return tabText(tab).isEmpty() ? QSize(iconSize().width() + around_icon, usual.height()) : usual;
    }
};

/// Every dock of the window, in the order that they were made.
std::vector<Dock*> docks_of(const QWidget* window) {
    std::vector<Dock*> docks;
    if (window == nullptr) return docks;
    for (QDockWidget* widget : window->findChildren<QDockWidget*>())
        if (auto* dock = dynamic_cast<Dock*>(widget)) docks.push_back(dock);
    std::ranges::sort(docks, {}, [](const Dock* dock) { return dock->property("rank").toInt(); });
    return docks;
}

} // namespace

Dock::Dock(QWidget& window, QWidget* panel, QMenu* menu, const ActionSpec& toggle)
    : QDockWidget(QString(toggle.text).remove('&'), &window), tabs_(new DockTabs) {
    setObjectName(toggle.id + ".dock");
    setProperty("icon", toggle.icon);
    setProperty("rank", menu->actions().size());
    setWidget(panel);

    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setUsesScrollButtons(false);
    tabs_->setElideMode(Qt::ElideNone);
    tabs_->setFocusPolicy(Qt::NoFocus);
    tabs_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    tabs_->installEventFilter(this);
    auto* close = new QToolButton;
    close->setIcon(themed_icon("close"));
    close->setToolTip("Hide this panel; the Window menu brings it back");
    close->setFocusPolicy(Qt::NoFocus);
    connect(close, &QToolButton::clicked, this, &QWidget::close);

    auto* bar = new QWidget;
    bar->setObjectName("dock_title");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(0, 0, 4, 0);
    row->setSpacing(0);
    row->addWidget(tabs_, 1);
    row->addWidget(close);
    setTitleBarWidget(bar);
    list_tabs();

    QAction* action = add_action(menu, toggle);
    action->setCheckable(true);
    action->setIconVisibleInMenu(false);
    connect(action, &QAction::triggered, this, [this, action] {
        in_front() ? hide() : reveal();
        action->setChecked(!isHidden());
    });
    connect(toggleViewAction(), &QAction::toggled, action, &QAction::setChecked);
    connect(menu, &QMenu::aboutToShow, this, [this, action] { action->setChecked(!isHidden()); });

    // Qt has no signal for a change of tab groups, and moves the docks only after these.
    const auto regroup = [this] {
        QTimer::singleShot(0, this, [this] {
            for (Dock* dock : docks_of(parentWidget())) dock->list_tabs();
        });
    };
    connect(this, &QDockWidget::dockLocationChanged, this, regroup);
    connect(this, &QDockWidget::topLevelChanged, this, regroup);
    connect(this, &QDockWidget::topLevelChanged, this,
            [this](bool floating) { setContentsMargins(floating ? QMargins(1, 1, 1, 1) : QMargins()); });
    connect(this, &QDockWidget::visibilityChanged, this, regroup);
}

void Dock::paintEvent(QPaintEvent* /*event*/) {
    if (!isFloating()) return;
    QPainter painter(this);
    painter.setPen(colors::faint);
    painter.drawRect(rect().adjusted(0, 0, -1, -1));
}

void Dock::reveal() {
    show();
    raise();
}

/// Another dock's tab brings that dock forward. Everything else goes on to this one, to drag it.
bool Dock::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show) name_tabs();
    if (dynamic_cast<QSinglePointEvent*>(event) == nullptr || event->type() == QEvent::HoverMove)
        return false;
    const int tab = tabs_->tabAt(static_cast<QSinglePointEvent*>(event)->position().toPoint());
    if (event->type() == QEvent::MouseButtonPress && tab >= 0 && group_[tab] != this)
        group_[tab]->reveal();
    else
        event->ignore();
    return true;
}

void Dock::list_tabs() {
    const auto* window = qobject_cast<QMainWindow*>(parentWidget());
    const QList<QDockWidget*> others =
        window != nullptr ? window->tabifiedDockWidgets(this) : QList<QDockWidget*>();
    std::vector<Dock*> group = docks_of(window);
    std::erase_if(group, [&](Dock* dock) {
        return dock != this &&
               (isFloating() || dock->isFloating() || dock->isHidden() || !others.contains(dock));
    });
    if (group.empty()) group = {this};
    if (std::exchange(group_, group) == group) return;

    while (tabs_->count() > 0) tabs_->removeTab(0);
    for (const Dock* dock : group) {
        const int tab = tabs_->addTab(themed_icon(dock->property("icon").toString()), {});
        tabs_->setTabToolTip(tab, dock->windowTitle());
        tabs_->setAccessibleTabName(tab, dock->windowTitle());
        if (dock == this) tabs_->setCurrentIndex(tab);
    }
    name_tabs();
}

/// Where room is short, the last tabs that are not in front keep only their icons.
void Dock::name_tabs() {
    for (int tab = 0; tab < tabs_->count(); ++tab) tabs_->setTabText(tab, group_[tab]->windowTitle());
    for (int tab = tabs_->count() - 1; tab >= 0 && tabs_->sizeHint().width() > tabs_->width(); --tab)
        if (group_[tab] != this) tabs_->setTabText(tab, {});
}

Dock* find_dock(const QWidget& window, const char* name) {
    return static_cast<Dock*>(window.findChild<QDockWidget*>(QString("view.%1.dock").arg(name)));
}

void reveal_dock_of(QWidget& widget) {
    if (auto* dock = dynamic_cast<Dock*>(widget.parentWidget())) dock->reveal();
}

} // namespace raystack::gui
