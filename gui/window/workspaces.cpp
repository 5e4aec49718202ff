#include "window/workspaces.h"

#include <QSettings>
#include <QSplitter>
#include <QTimer>

#include <algorithm>

namespace raystack::gui {
namespace {

/// Raise it when a dock is added, so that older arrangements give way to one that has a place for it.
constexpr int layout_version = 5;

} // namespace

Workspaces::Workspaces(QMainWindow& window, QSplitter& views)
    : QObject(&window), window_(window), views_(views) {
    window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
    window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    reset();
}

void Workspaces::enter(Workspace workspace) {
    if (workspace == current_) return;
    note_current();
    current_ = workspace;
    arrange_current();
}

void Workspaces::reset() {
    for (QDockWidget* dock : window_.findChildren<QDockWidget*>()) {
        dock->setFloating(false);
        window_.removeDockWidget(dock);
    }
    current_ == Workspace::Editing ? arrange_for_editing() : arrange_for_inspecting();
    views_.setSizes({window_.width(), window_.width()});
    show_3d_view(current_ == Workspace::Editing);
}

bool Workspaces::shows_3d_view() const {
    return !views_.widget(0)->isHidden();
}

void Workspaces::show_3d_view(bool shown) {
    views_.widget(0)->setVisible(shown);
    emit changed();
}

void Workspaces::restore() {
    QSettings settings;
    settings.beginGroup("window");
    window_.restoreGeometry(settings.value("geometry").toByteArray());
    current_ = settings.value("inspecting").toBool() ? Workspace::Inspecting : Workspace::Editing;
    settings.beginReadArray("workspaces");
    for (int i = 0; Arrangement& arrangement : arrangements_) {
        settings.setArrayIndex(i++);
        arrangement = {settings.value("docks").toByteArray(), settings.value("views").toByteArray(),
                       settings.value("with_3d_view").toBool()};
    }
    settings.endArray();
    arrange_current();
    // A dock that floated before the window was shown is behind it.
    QTimer::singleShot(0, this, [this] {
        for (QDockWidget* dock : window_.findChildren<QDockWidget*>()) {
            if (!dock->isFloating() || dock->isHidden()) continue;
            dock->hide();
            dock->show();
        }
    });
}

void Workspaces::save() {
    note_current();
    QSettings settings;
    settings.beginGroup("window");
    settings.setValue("geometry", window_.saveGeometry());
    settings.setValue("inspecting", current_ == Workspace::Inspecting);
    settings.beginWriteArray("workspaces");
    for (int i = 0; const Arrangement& arrangement : arrangements_) {
        settings.setArrayIndex(i++);
        settings.setValue("docks", arrangement.docks);
        settings.setValue("views", arrangement.views);
        settings.setValue("with_3d_view", arrangement.with_3d_view);
    }
    settings.endArray();
}

void Workspaces::note_current() {
    arrangements_.at(static_cast<std::size_t>(current_)) = {window_.saveState(layout_version),
                                                            views_.saveState(), shows_3d_view()};
}

void Workspaces::arrange_current() {
    const Arrangement& arrangement = arrangements_.at(static_cast<std::size_t>(current_));
    if (!window_.restoreState(arrangement.docks, layout_version)) {
        reset();
        return;
    }
    views_.restoreState(arrangement.views);
    show_3d_view(arrangement.with_3d_view);
}

Dock* Workspaces::dock(const char* name) const {
    return find_dock(window_, name);
}

void Workspaces::stack(Qt::DockWidgetArea area, std::initializer_list<const char*> names, bool shown) {
    Dock* front = nullptr;
    for (const char* name : names) {
        Dock* next = dock(name);
        if (front == nullptr)
            window_.addDockWidget(area, front = next);
        else
            window_.tabifyDockWidget(front, next);
        next->setVisible(shown);
    }
    if (front != nullptr) front->raise();
}

void Workspaces::arrange_for_editing() {
    stack(Qt::RightDockWidgetArea, {"outliner", "history"});
    stack(Qt::RightDockWidgetArea, {"properties", "render_settings", "kernel"});
    stack(Qt::BottomDockWidgetArea, {"ray_tree", "samples", "findings", "outliers", "reference", "pins",
                                     "why_colour", "warp", "program", "differences"});
    stack(Qt::BottomDockWidgetArea,
          {"values", "ray_stack", "throughput", "source", "log", "value_history", "lobe", "miss", "compare"});
    for (const char* name : {"outliers", "reference", "why_colour", "warp", "program", "value_history",
                             "lobe", "miss", "compare", "kernel", "differences"})
        dock(name)->hide();

    const int height = window_.height();
    const int right = std::clamp(window_.width() / 5, 300, 400);
    const int left = window_.width() - right;
    window_.resizeDocks({dock("outliner"), dock("ray_tree"), dock("values")},
                        {right, left * 53 / 100, left * 47 / 100}, Qt::Horizontal);
    window_.resizeDocks({dock("outliner"), dock("properties"), dock("ray_tree")},
                        {height * 30 / 100, height * 64 / 100, height * 36 / 100}, Qt::Vertical);
}

void Workspaces::arrange_for_inspecting() {
    stack(Qt::RightDockWidgetArea, {"ray_tree", "samples", "why_colour", "compare", "warp", "program"});
    stack(Qt::RightDockWidgetArea,
          {"values", "value_history", "lobe", "miss", "reference", "pins", "differences"});
    stack(Qt::BottomDockWidgetArea, {"ray_stack", "findings", "kernel"});
    stack(Qt::BottomDockWidgetArea, {"source", "throughput", "outliers", "log"});
    stack(Qt::LeftDockWidgetArea, {"outliner", "history"}, false);
    stack(Qt::LeftDockWidgetArea, {"properties", "render_settings"}, false);
    for (const char* name : {"log", "differences"}) dock(name)->hide();

    const int width = window_.width();
    const int height = window_.height();
    const int right = std::min(std::max(620, width * 2 / 5), width / 2);
    const int left = width - right;
    window_.resizeDocks({dock("ray_tree"), dock("ray_stack"), dock("source")},
                        {right, left * 21 / 50, left * 29 / 50}, Qt::Horizontal);
    window_.resizeDocks({dock("ray_tree"), dock("values"), dock("ray_stack")},
                        {height / 2, height / 2, std::max(260, height * 3 / 10)}, Qt::Vertical);
}

} // namespace raystack::gui
