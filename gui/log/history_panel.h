#pragma once

#include "model/session.h"
#include "properties/scene_panel.h"

namespace raystack::gui {

/// The undo history. A click goes to the state after that step; the first row is the scene as it was opened.
class HistoryPanel : public ScenePanel {
    Q_OBJECT
public:
    explicit HistoryPanel(Session& session);
};

} // namespace raystack::gui
