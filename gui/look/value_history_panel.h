#pragma once

#include "analysis/step_search.h"
#include "files/errands.h"
#include "panels/panel.h"
#include "panels/row_view.h"

class QCheckBox;
class QComboBox;

namespace raystack::gui {

class Chart;

/// One value each time it was recorded, in the selected sample or across all of them.
class ValueHistoryPanel : public Panel {
    Q_OBJECT
public:
    enum class Reach { Track, Everywhere, SameTurn };
    enum Column { Turn, Where, Value };

    explicit ValueHistoryPanel(Inspection& inspection);

private:
    /// What a history is of.
    struct Subject {
        SharedCapture capture;
        std::string name;
        Reach reach = Reach::Track;
        int track = 0;        ///< for Reach::Track
        std::size_t turn = 0; ///< for Reach::SameTurn

        bool operator==(const Subject&) const = default;
    };
    struct Found;

    static std::shared_ptr<Found> find_turns(const Subject& subject);
    QString refresh(Change change);
    std::string selected_name() const;
    void show_turns(const std::shared_ptr<Found>& found);
    Row row_of(int index) const;
    void show_selection();
    void go_to(int index);

    QComboBox* name_;
    QComboBox* reach_;
    QCheckBox* follow_;
    Label* note_;
    Chart* chart_;
    RowView* view_;
    Subject wanted_;
    std::shared_ptr<const Found> found_;
    Errands errands_;
};

} // namespace raystack::gui
