#pragma once

#include "panels/panel.h"
#include "worker/picture.h"

class QTreeView;

namespace raystack::gui {

class CaptureSummary;
class RayTable;

/// The captured pixel, a choice of its samples, and that sample's tree of rays.
class RayTreePanel : public Panel {
    Q_OBJECT
public:
    explicit RayTreePanel(Inspection& inspection);

    void set_look(const std::optional<Look>& look);

private:
    void show_track();
    void show_selection();

    CaptureSummary* summary_;
    RayTable* table_;
    QTreeView* view_;
    Label* no_rays_;
};

} // namespace raystack::gui
