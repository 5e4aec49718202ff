#pragma once

#include "model/session.h"
#include "properties/scene_panel.h"

namespace raystack::gui {

/// Tabs for the active node, its materials and the world.
class PropertiesPanel : public ScenePanel {
    Q_OBJECT
public:
    explicit PropertiesPanel(Session& session);
};

} // namespace raystack::gui
