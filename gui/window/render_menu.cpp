#include "window/render_menu.h"

#include "window/actions.h"

#include <QActionGroup>
#include <QToolBar>

namespace raystack::gui {

RenderMenu::RenderMenu(Session& session, QWidget* parent) : QMenu("&Render", parent), session_(session) {
    stop_ = add_action(
        this, {"render.stop", "&Stop", "stop", "Stop rendering; pixels can still be picked", {"Esc"}});
    restart_ = add_action(
        this, {"render.restart", "&Restart", "restart", "Render again from the first sample", {"F12"}});
    connect(stop_, &QAction::triggered, &session.render(), &LiveRender::stop);
    connect(restart_, &QAction::triggered, &session, &Session::restart_render);

    addSeparator();
    path_ = add_action(this,
                       {"render.path", "&Path", "path", "Trace one random path for each sample", {"Ctrl+1"}});
    whitted_ = add_action(this, {"render.whitted",
                                 "&Whitted",
                                 "whitted",
                                 "Follow both reflection and refraction, on an explicit ray stack",
                                 {"Ctrl+2"}});
    auto* integrators = new QActionGroup(this);
    for (QAction* action : {path_, whitted_}) {
        action->setCheckable(true);
        action->setIconVisibleInMenu(false);
        integrators->addAction(action);
    }
    connect(integrators, &QActionGroup::triggered, this, [this](const QAction* action) {
        session_.set_integrator(action == whitted_ ? Integrator::Whitted : Integrator::Path);
    });

    connect(&session.render(), &LiveRender::changed, this, &RenderMenu::follow_session);
    follow_session();
}

void RenderMenu::add_tools(QToolBar* bar) {
    bar->addActions({path_, whitted_});
    bar->addSeparator();
    bar->addActions({stop_, restart_});
}

void RenderMenu::follow_session() {
    const SharedScene& scene = session_.document().scene();
    set_available(stop_, session_.render().state() == RenderState::Running, "Nothing is being rendered.");
    for (QAction* action : {restart_, path_, whitted_})
        set_available(action, scene != nullptr, "Open a scene or a model first.");
    path_->setChecked(scene && scene->settings.integrator == Integrator::Path);
    whitted_->setChecked(scene && scene->settings.integrator == Integrator::Whitted);
}

} // namespace raystack::gui
