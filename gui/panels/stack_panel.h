#pragma once

#include "panels/panel.h"

class QScrollArea;

namespace raystack::gui {

class StackView;

/// The ray stack as it stood at the selected ray; for a tracer without one, the chain of bounces.
class StackPanel : public Panel {
    Q_OBJECT
public:
    explicit StackPanel(Inspection& inspection);

private:
    void show_ray();
    void scroll_to_top_of_stack();

    Label* heading_;
    Label* usage_;
    QScrollArea* scroller_;
    StackView* view_;
};

} // namespace raystack::gui
