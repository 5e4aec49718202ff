#pragma once

#include "model/session.h"
#include "tools/tool_options.h"
#include "window/workspaces.h"

#include <QMainWindow>

namespace raystack::gui {

class CommandMenu;
class FileCommands;
class FirstHint;
class NoticeBar;
class ObserverView;
class OutlinerPanel;
class RenderView;
class Screenshots;
struct Workbench;

/// Lays out the views of a session, and connects them to it.
class MainWindow : public QMainWindow {
public:
    static constexpr QSize preferred_size{1600, 1000};

    /// `examples` is the folder of bundled scenes. The docks are proportioned for `size`.
    MainWindow(Session& session, const std::filesystem::path& examples, QSize size);
    ~MainWindow() override;

    Workspaces& workspaces() { return *workspaces_; }
    Screenshots& screenshots() { return *screenshots_; }

    /// Takes up the layout of the user's last run, and saves it again on closing. Also turns on the recent
    /// files, autosave and recovery.
    void use_settings();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void add_menus(const std::filesystem::path& examples);
    QMenu* make_window_menu(const Workbench& bench, CommandMenu& debug);
    void add_scene_docks(QMenu* menu);
    void add_headers_and_context_menu();
    void connect_session();

    Session& session_;
    ToolOptions options_;
    ObserverView* observer_view_;
    RenderView* render_view_;
    OutlinerPanel* outliner_;
    QSplitter* views_;
    NoticeBar* notices_;
    FirstHint* hint_;
    FileCommands* files_;
    Screenshots* screenshots_;
    Workspaces* workspaces_ = nullptr;
    bool uses_settings_ = false;
};

} // namespace raystack::gui
