#pragma once

#include "model/session.h"

#include <QMainWindow>

namespace raystack::gui {

class NoticeBar;
class RayTreePanel;
class RenderView;

/// Lays out the views of a session, and connects them to it.
class MainWindow : public QMainWindow {
public:
    static constexpr QSize preferred_size{1600, 1000};

    /// `examples` is the folder of bundled scenes. The docks are proportioned for `size`.
    MainWindow(Session& session, const std::filesystem::path& examples, QSize size);

private:
    void add_menus_and_tools(const std::filesystem::path& examples, QToolBar* tools);
    void add_docks(QMenu* view_menu);
    void connect_session();
    void follow_render();

    Session& session_;
    RenderView* view_;
    NoticeBar* notices_;
    RayTreePanel* ray_tree_;
};

} // namespace raystack::gui
