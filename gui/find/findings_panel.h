#pragma once

#include "find/frame_scan.h"
#include "panels/panel.h"

class QPushButton;

namespace raystack::gui {

class RowView;

/// Lists the frame's findings. A click lands on one.
class FindingsPanel : public Panel {
public:
    FindingsPanel(Session& session, FrameScan& scan);

private:
    void refresh();
    void follow_step();
    void explain();

    Session& session_;
    FrameScan& scan_;
    Label* status_;
    QPushButton* button_;
    RowView* view_;
    Label* detail_;
    std::vector<Finding> shown_;
    std::optional<std::size_t> chosen_;
};

} // namespace raystack::gui
