#pragma once

#include "find/layers.h"
#include "panels/panel.h"

class QCheckBox;

namespace raystack::gui {

class RowView;

/// The pixels that are furthest from a reference image.
class ReferencePanel : public Panel {
public:
    ReferencePanel(Session& session, Reference& reference, Layers& layers);

    void choose_file();

private:
    void refresh();

    Session& session_;
    Reference& reference_;
    Layers& layers_;
    QCheckBox* shown_;
    RowView* view_;
    Label* status_;
};

} // namespace raystack::gui
