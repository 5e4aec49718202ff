#pragma once

#include "analysis/slots.h"
#include "panels/panel.h"

class QScrollArea;

namespace raystack::gui {

class RowView;
class StackView;

/// The ray stack as it stood at the selected step; for a tracer without one, the chain of bounces. A
/// program's own Stack or Array is shown field by field.
class StackPanel : public Panel {
    Q_OBJECT
public:
    explicit StackPanel(Inspection& inspection);

private:
    QString refresh();
    void show_snapshot(const Snapshot& snapshot);
    void show_rays();
    void scroll_to_top_of_stack();

    Label* heading_;
    Label* usage_;
    Label* trouble_;
    QScrollArea* scroller_;
    StackView* view_;
    RowView* fields_;
};

} // namespace raystack::gui
