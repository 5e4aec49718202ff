#pragma once

#include "find/inquirer.h"
#include "find/warp.h"
#include "panels/panel.h"

namespace raystack::gui {

class LaneGrid;
class RowView;

/// The selected value across the 32 lanes of its warp, and where their paths part.
class WarpPanel : public Panel {
public:
    explicit WarpPanel(Session& session);

private:
    QString refresh();
    QString fetch(const ThreadId& thread);
    void show_warp(const ThreadId& thread);
    void go_to_lane(int lane);

    Session& session_;
    Inquirer inquirer_{session_};
    Label* title_;
    LaneGrid* grid_;
    RowView* view_;
    /// The first thread of the warp that was last asked for, and of which run.
    std::optional<std::tuple<ThreadId, protocol::Revision, int>> asked_;
    int runs_ = 0;
    SharedCapture lanes_;
    QString failure_;
    std::vector<Warp::Parting> partings_;
};

} // namespace raystack::gui
