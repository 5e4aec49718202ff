#pragma once

#include "model/session.h"
#include "properties/scene_panel.h"

namespace raystack::gui {

/// The scene's settings, and the device, which is not saved with them.
class RenderSettingsPanel : public ScenePanel {
    Q_OBJECT
public:
    explicit RenderSettingsPanel(Session& session);
};

} // namespace raystack::gui
