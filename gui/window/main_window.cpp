#include "window/main_window.h"

#include "compare/compare_tools.h"
#include "files/file_banners.h"
#include "files/file_commands.h"
#include "files/file_drops.h"
#include "files/files.h"
#include "find/finding_tools.h"
#include "kernel/kernel_banners.h"
#include "kernel/kernel_tools.h"
#include "log/history_panel.h"
#include "log/log_panel.h"
#include "look/capture_tools.h"
#include "machine/machine_tools.h"
#include "menus/menus.h"
#include "outliner/outliner_panel.h"
#include "program/program_tools.h"
#include "program/story_banner.h"
#include "properties/properties_panel.h"
#include "properties/render_settings_panel.h"
#include "screenshots/screenshots.h"
#include "views/observer_view.h"
#include "views/render_view.h"
#include "window/action_lists.h"
#include "window/first_hint.h"
#include "window/first_look.h"
#include "window/notice_bar.h"
#include "window/status_bar.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QSplitter>
#include <QToolBar>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

/// The last widget takes the room that is left.
QWidget* column_of(std::initializer_list<QWidget*> widgets) {
    auto* holder = new QWidget;
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* widget : widgets) column->addWidget(widget);
    column->setStretch(column->count() - 1, 1);
    return holder;
}

} // namespace

MainWindow::MainWindow(Session& session, const std::filesystem::path& examples, QSize size)
    : session_(session), observer_view_(new ObserverView(session, options_)),
      render_view_(new RenderView(session, options_)), outliner_(new OutlinerPanel(session)),
      views_(new QSplitter), notices_(new NoticeBar), hint_(new FirstHint),
      files_(new FileCommands(session, *this)), screenshots_(new Screenshots(session, examples, *this)) {
    session.files().opener.protect(examples);
    accept_file_drops(*files_);
    setContextMenuPolicy(Qt::NoContextMenu);
    setMinimumSize(1000, 560);
    resize(size);
    views_->setChildrenCollapsible(false);
    views_->addWidget(column_of({observer_view_}));
    views_->addWidget(column_of({render_view_}));
    setCentralWidget(column_of({hint_, make_file_banners(*files_, *notices_), make_story_banner(session),
                                make_kernel_banners(session, *this), make_hindrance_banner(session, *this),
                                notices_, views_}));
    setStatusBar(new StatusBar(session, *screenshots_));
    add_menus(examples);
    add_headers_and_context_menu();
    connect_session();
    render_view_->setFocus();
}

/// The widgets go first, since they refer to the options.
MainWindow::~MainWindow() {
    while (auto* menu = findChild<QMenu*>({}, Qt::FindDirectChildrenOnly)) delete menu;
    delete centralWidget();
}

void MainWindow::use_settings() {
    uses_settings_ = true;
    workspaces_->restore();
    hint_->show_unless_dismissed();
    session_.files().use_settings();
    screenshots_->saver().use_settings();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(screenshots_->may_close() && files_->may_close());
    if (event->isAccepted() && uses_settings_) workspaces_->save();
}

void MainWindow::add_menus(const std::filesystem::path& examples) {
    const Workbench bench{session_,   options_, *observer_view_, *render_view_,
                          *outliner_, *this,    *files_,         *screenshots_};
    auto* debug = new CommandMenu("De&bug", session_, this);
    for (QMenu* menu : std::initializer_list<QMenu*>{
             make_file_menu(bench, examples), make_edit_menu(bench), make_select_menu(bench),
             make_add_menu(bench), make_object_menu(bench), make_render_menu(bench), make_view_menu(bench),
             debug, make_window_menu(bench, *debug), make_help_menu(bench)})
        menuBar()->addMenu(menu);
    menuBar()->setCornerWidget(make_tool_bar(*this, {"file.open", "file.examples", "file.save",
                                                     "file.save_capture", "screenshot.menu", "|", "edit.undo",
                                                     "edit.redo", "|", "+window.edit", "+window.inspect"}));
}

QMenu* MainWindow::make_window_menu(const Workbench& bench, CommandMenu& debug) {
    auto* menu = new CommandMenu("&Window", session_, this);
    add_capture_tools(bench, menu, debug);
    menu->addSeparator();
    add_finding_tools(bench, menu, debug);
    add_compare_tools(bench, menu, debug);
    add_program_tools(bench, menu, debug);
    menu->addSeparator();
    add_scene_docks(menu);
    add_kernel_tools(bench, menu);
    workspaces_ = new Workspaces(*this, *views_);
    Workspaces& spaces = *workspaces_;
    menu->refresh_on(workspaces_, &Workspaces::changed);
    menu->add_toggle(
        {"view.3d", "&3D View", {}, "Show the scene in clay beside the render", {"Alt+0"}},
        [&] { return spaces.shows_3d_view(); }, [&] { spaces.show_3d_view(!spaces.shows_3d_view()); });
    menu->addSeparator();
    const auto add_workspace = [&](Workspace workspace, const ActionSpec& spec) {
        menu->add_toggle(
            spec, [&spaces, workspace] { return spaces.current() == workspace; },
            [&spaces, workspace] { spaces.enter(workspace); });
    };
    add_workspace(Workspace::Editing,
                  {"window.edit", "&Edit", "view-3d", "Lay the window out for editing", {"Ctrl+PgUp"}});
    add_workspace(
        Workspace::Inspecting,
        {"window.inspect", "&Inspect", "probe", "Lay the window out for a pixel's rays", {"Ctrl+PgDown"}});
    menu->add(
        {"window.reset", "Reset La&yout", "restart", "Put this workspace's panels back as they first were"},
        [&] { spaces.reset(); });
    return menu;
}

void MainWindow::add_scene_docks(QMenu* menu) {
    const auto dock = [&](QWidget* panel, const ActionSpec& spec) { new Dock(*this, panel, menu, spec); };
    dock(outliner_,
         {"view.outliner", "&Outliner", "outliner", "Show the scene's tree of objects", {"Alt+5"}});
    dock(new HistoryPanel(session_),
         {"view.history", "Undo Histor&y", "history", "List the edits, to go back to any", {"Alt+6"}});
    dock(new PropertiesPanel(session_), {"view.properties",
                                         "&Properties",
                                         "properties",
                                         "Show the active object, its materials and the world",
                                         {"Alt+7"}});
    dock(new RenderSettingsPanel(session_), {"view.render_settings",
                                             "&Render Settings",
                                             "settings",
                                             "Show the integrator, samples, size and device",
                                             {"Alt+8"}});
    dock(new LogPanel(session_),
         {"view.log", "&Log", "log", "List what has happened, with every warning", {"Alt+9"}});
}

void MainWindow::add_headers_and_context_menu() {
    const auto add_header = [&](QWidget* view, const QStringList& entries) {
        static_cast<QVBoxLayout*>(view->parentWidget()->layout())
            ->insertWidget(0, make_tool_bar(*this, entries));
    };
    add_header(observer_view_,
               {"+add.menu", "|", "gizmo.move", "gizmo.rotate", "gizmo.scale", "+gizmo.local", ">",
                "view.frame_selected", "view.orthographic", "view.camera", "view.camera_from_view", "|",
                "object.isolate", "object.solo", "|", "view.see_through", "view.overlays"});
    add_header(render_view_, {"+tool.probe", "+tool.select", "tool.region", "|", "+render.path",
                              "+render.whitted", "render.kernel", ">", "layer.menu", "render.stop",
                              "render.restart", "render.display", "view.fit"});

    QMenu* menu = make_context_menu(
        *this, {"add.menu", "|", "object.duplicate", "edit.copy", "edit.paste", "edit.rename", "edit.delete",
                "|", "object.parent", "object.unparent", "|", "object.hide", "object.unhide",
                "object.isolate", "object.solo", "|", "view.frame_selected", "view.use_camera"});
    const auto pop_up = [menu](QPoint position) { menu->popup(position); };
    connect(observer_view_, &ObserverView::menu_requested, menu, pop_up);
    connect(render_view_, &RenderView::menu_requested, menu, pop_up);
    outliner_->set_context_menu(menu);
}

void MainWindow::connect_session() {
    connect(&session_, &Session::warned, notices_, &NoticeBar::add_warning);
    connect(&session_, &Session::withdrawn, notices_,
            [this](const std::string& text) { notices_->withdraw(text); });
    connect(&session_, &Session::failed, this,
            [this](const Failure& failure) { notices_->add_error(message_of(failure)); });
    connect(&session_.document(), &Document::replaced, this, [this] {
        notices_->clear();
        if (!session_.document().scene()) workspaces_->enter(Workspace::Inspecting);
    });
    connect(&session_, &Session::opened, this, [this] {
        if (session_.exhibit().capture()) workspaces_->enter(Workspace::Inspecting);
    });
    arrange_first_looks(session_, *this);
}

} // namespace raystack::gui
