#pragma once

#include "model/session.h"

#include <QWidget>

namespace raystack::gui {

class LogView;

/// What has happened in the session: files, devices, renders, warnings and errors.
class LogPanel : public QWidget {
    Q_OBJECT
public:
    explicit LogPanel(Session& session);

private:
    void follow_render(const LiveRender& render);

    LogView* view_;
    QString device_;
    bool finished_ = false;
};

} // namespace raystack::gui
