#pragma once

#include "model/session.h"

#include <QMenu>

class QToolBar;

namespace raystack::gui {

/// Stopping and restarting the render, and the choice of integrator.
class RenderMenu : public QMenu {
public:
    RenderMenu(Session& session, QWidget* parent);

    void add_tools(QToolBar* bar);

private:
    void follow_session();

    Session& session_;
    QAction* stop_;
    QAction* restart_;
    QAction* path_;
    QAction* whitted_;
};

} // namespace raystack::gui
