#pragma once

#include "look/survey.h"
#include "panels/panel.h"
#include "panels/row_view.h"

class QPushButton;

namespace raystack::gui {

/// The pixel's value, split by light, by bounce or by object. A part leads to its brightest sample.
class WhyPanel : public Panel {
    Q_OBJECT
public:
    enum Column { Name, Portion, Value, Samples };

    WhyPanel(Inspection& inspection, Survey& survey);

private:
    QString refresh();

    Survey& survey_;
    Label* total_;
    Label* progress_;
    QPushButton* load_;
    RowView* view_;
    bool stale_ = true;
    std::vector<std::optional<int>> tracks_; ///< where each row leads
};

} // namespace raystack::gui
