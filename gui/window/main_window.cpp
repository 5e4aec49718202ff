#include "window/main_window.h"

#include "panels/ray_tree_panel.h"
#include "panels/stack_panel.h"
#include "panels/throughput_panel.h"
#include "panels/values_panel.h"
#include "style/text.h"
#include "views/render_view.h"
#include "window/dock.h"
#include "window/file_menu.h"
#include "window/help_menu.h"
#include "window/notice_bar.h"
#include "window/render_menu.h"
#include "window/status_bar.h"

#include <QMenuBar>
#include <QToolBar>
#include <QVBoxLayout>

namespace raystack::gui {
namespace {

QString why_no_picture(Session& session) {
    switch (session.render().state()) {
    case RenderState::Running: return "Preparing the scene…";
    case RenderState::Idle: break;
    default: return "There is no picture. Render > Restart tries again.";
    }
    if (session.opening()) return "Opening " + shown_text(session.opening()->filename().string()) + "…";
    const QString advice = "Open a scene or a model with File > Open, or choose one of the Examples.";
    return session.document().path().empty() ? advice
                                             : "A capture holds one pixel's rays, and no picture.\n" + advice;
}

} // namespace

MainWindow::MainWindow(Session& session, const std::filesystem::path& examples, QSize size)
    : session_(session), view_(new RenderView), notices_(new NoticeBar),
      ray_tree_(new RayTreePanel(session.inspection())) {
    setWindowTitle("RayStack");
    setContextMenuPolicy(Qt::NoContextMenu);
    resize(size);

    auto* tools = new QToolBar;
    tools->setIconSize({16, 16});
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(tools);
    column->addWidget(notices_);
    column->addWidget(view_, 1);

    setStatusBar(new StatusBar(session));
    add_menus_and_tools(examples, tools);
    connect_session();
    follow_render();
    view_->setFocus();
}

void MainWindow::add_menus_and_tools(const std::filesystem::path& examples, QToolBar* tools) {
    auto* file_menu = new FileMenu(session_, examples, this);
    auto* render_menu = new RenderMenu(session_, this);
    menuBar()->addMenu(file_menu);
    menuBar()->addMenu(render_menu);
    QMenu* view_menu = menuBar()->addMenu("&View");
    menuBar()->addMenu(new HelpMenu(this));

    QAction* fit = add_action(view_menu, {"view.fit", "&Fit", "fit", "Show the whole picture", {"Home"}});
    QAction* actual = add_action(
        view_menu,
        {"view.actual_size", "&Actual Size", "actual-size", "Show the picture pixel for pixel", {"Ctrl+0"}});
    connect(fit, &QAction::triggered, view_, &RenderView::fit);
    connect(actual, &QAction::triggered, view_, &RenderView::show_actual_size);
    view_menu->addSeparator();
    add_docks(view_menu);

    file_menu->add_tools(tools);
    tools->addSeparator();
    render_menu->add_tools(tools);
    tools->addSeparator();
    tools->addAction(fit);
    for (QAction* action : tools->actions()) // a style sheet cannot part an icon from its text
        action->setIconText(" " + action->iconText().remove("…"));
}

void MainWindow::add_docks(QMenu* view_menu) {
    Inspection& inspection = session_.inspection();
    auto* tree =
        new Dock(ray_tree_, view_menu,
                 {"view.ray_tree", "Ray &Tree", "ray-tree", "Show the picked pixel's rays", {"Alt+1"}});
    auto* stack = new Dock(
        new StackPanel(inspection), view_menu,
        {"view.ray_stack", "Ray &Stack", "ray-stack", "Show the stack at the selected ray", {"Alt+2"}});
    auto* values =
        new Dock(new ValuesPanel(inspection), view_menu,
                 {"view.values", "&Values", "values", "Show the selected ray's values", {"Alt+3"}});
    auto* throughput =
        new Dock(new ThroughputPanel(inspection), view_menu,
                 {"view.throughput", "T&hroughput", "throughput", "Plot throughput by bounce", {"Alt+4"}});

    setDockNestingEnabled(true);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addDockWidget(Qt::RightDockWidgetArea, tree);
    addDockWidget(Qt::RightDockWidgetArea, values);
    addDockWidget(Qt::BottomDockWidgetArea, stack);
    addDockWidget(Qt::BottomDockWidgetArea, throughput);

    const int right = qMin(qMax(620, width() * 2 / 5), width() / 2);
    const int left = width() - right;
    resizeDocks({tree, stack, throughput}, {right, left * 9 / 20, left * 11 / 20}, Qt::Horizontal);
    resizeDocks({tree, values, stack}, {height() / 2, height() / 2, qMax(260, height() * 3 / 10)},
                Qt::Vertical);
}

void MainWindow::connect_session() {
    connect(view_, &RenderView::picked, &session_, &Session::pick);
    connect(&session_.picker(), &Picker::moved, this,
            [this] { view_->set_marker(session_.picker().pixel()); });
    connect(&session_.render(), &LiveRender::changed, this, &MainWindow::follow_render);
    connect(&session_, &Session::opening_changed, this, &MainWindow::follow_render);
    connect(&session_, &Session::warned, notices_, &NoticeBar::add_warning);
    connect(&session_, &Session::failed, this,
            [this](const Failure& failure) { notices_->add_error(message_of(failure)); });
    connect(&session_.document(), &Document::replaced, this, [this] {
        notices_->clear();
        setWindowTitle(shown_text(session_.document().path().filename().string()) + " – RayStack");
    });
}

void MainWindow::follow_render() {
    const std::optional<Picture>& picture = session_.render().picture();
    view_->set_picture(picture);
    view_->set_placeholder(why_no_picture(session_));
    ray_tree_->set_look(picture ? std::optional(picture->look) : std::nullopt);
}

} // namespace raystack::gui
