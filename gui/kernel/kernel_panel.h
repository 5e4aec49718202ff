#pragma once

#include "properties/scene_panel.h"

namespace raystack::gui {

class Session;
class SourcePanel;

/// The integrator's file and build, what the compiler said, and the parameters that the kernel declares.
class KernelPanel : public ScenePanel {
    Q_OBJECT
public:
    /// Its buttons stand for actions of the window's, which must exist. Lines are shown in `source`.
    KernelPanel(Session& session, const QWidget& window, SourcePanel& source);
};

} // namespace raystack::gui
