#pragma once

#include "compare/frame_comparison.h"
#include "panels/panel.h"

class QCheckBox;
class QProgressBar;

namespace raystack::gui {

class RowView;

/// A comparison of the frame: its progress, its verdict, and its causes or its biased regions.
class DifferencesPanel : public Panel {
public:
    /// `choices` start a comparison; `again` and `close` become buttons.
    DifferencesPanel(Session& session, FrameComparison& comparison, Layers& layers,
                     const QList<QAction*>& choices, QAction* again, QAction* close);

private:
    void refresh();
    void list_causes(const Changes& changes);
    void list_regions(const BiasReport& report);

    FrameComparison& comparison_;
    QCheckBox* map_;
    Label* sides_;
    Label* verdict_;
    Label* detail_;
    QProgressBar* progress_;
    RowView* causes_;
    RowView* regions_;
    QWidget* gap_;
};

} // namespace raystack::gui
