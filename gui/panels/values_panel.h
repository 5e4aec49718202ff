#pragma once

#include "panels/panel.h"
#include "panels/row_view.h"

class QHBoxLayout;
class QLineEdit;

namespace raystack::gui {

/// Every step of the selected track with its values, under a heading for each ray and scope.
class ValuesPanel : public Panel {
    Q_OBJECT
public:
    enum Column { Name, Decimal, Bits, Source };

    explicit ValuesPanel(Inspection& inspection);

    /// Puts `bar` beside the search field, and `note` below both.
    void add_controls(QWidget* bar, QWidget* note);

private:
    struct Line {
        std::uint32_t stop = 0;
        int part = 0; ///< which of the step's values, or `heading`
    };
    static constexpr int heading = -1;

    void refresh(Change change);
    void list_lines();
    Row row_of(const Line& line) const;
    Row heading_of(const Stop& stop) const;
    std::optional<WatchedValue> earlier_value(const Line& line) const;
    void show_detail();

    QHBoxLayout* top_;
    QLineEdit* search_;
    RowView* view_;
    Label* detail_;

    // What the rows are made from. The inspection may have moved on while the panel was out of sight.
    SharedCapture shown_;
    const Track* track_ = nullptr;
    Timeline timeline_;
    std::vector<Cell> ray_titles_;
    std::vector<Line> lines_;
};

} // namespace raystack::gui
