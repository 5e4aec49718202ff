#pragma once

#include "model/session.h"

#include <QStatusBar>

class QProgressBar;

namespace raystack::gui {

class Label;
class Screenshots;

/// What the editor is doing, and on the right the render's device, progress and speed.
class StatusBar : public QStatusBar {
public:
    StatusBar(Session& session, Screenshots& screenshots);

private:
    void follow_session();
    void show_frame(const Picture* picture);
    QString activity() const;

    Session& session_;
    Label* activity_;
    Label* flagged_;
    Label* exposure_;
    Label* build_;
    Label* device_;
    Label* samples_;
    QProgressBar* progress_;
    Label* speed_;
};

} // namespace raystack::gui
