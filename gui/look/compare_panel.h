#pragma once

#include "look/comparison.h"
#include "panels/panel.h"
#include "panels/row_view.h"

class QCheckBox;
class QSpinBox;

namespace raystack::gui {

/// A comparison's two captures step by step, one sample at a time, starting where they first differ.
class ComparePanel : public Panel {
    Q_OBJECT
public:
    enum Column { Name, SideA, SideB, Distance };

    /// `commands` become its buttons.
    ComparePanel(Session& session, Comparison& comparison, const QList<QAction*>& commands);

private:
    struct Result;

    void compare(std::optional<int> track);
    void show_result();
    void show_cause();
    /// Whether the comparison has a cause, and it is of the sample that is listed.
    bool tells_cause() const;
    void list_rows();
    void go_to(std::size_t row);
    void show_selection();

    /// Whether the inspection shows B, or A, or neither.
    std::optional<bool> inspects_b() const;

    Session& session_;
    Comparison& comparison_;
    QWidget* body_;
    Label* status_;
    Label* verdict_;
    Label* cause_;
    Label* first_value_;
    Label* first_branch_;
    QSpinBox* track_;
    QCheckBox* only_differences_;
    RowView* view_;
    bool stale_ = true;
    int requests_ = 0;
    std::shared_ptr<const Result> result_;
    std::vector<std::size_t> rows_; ///< of the listing
    Errands errands_;
};

} // namespace raystack::gui
