#pragma once

#include "look/survey.h"
#include "panels/panel.h"
#include "panels/row_view.h"

class QComboBox;

namespace raystack::gui {

class Chart;

/// Every sample of the capture, in a plot and a table that can be sorted and filtered.
class SamplesPanel : public Panel {
    Q_OBJECT
public:
    enum Column { Number, Value, Luminance, Rays, Depth, FirstHit, Ending };

    SamplesPanel(Inspection& inspection, Survey& survey);

private:
    QString refresh(Change change);
    void offer_names();
    void list_samples();
    void sort_rows();
    void plot_samples(bool refit);
    Row row_of(int track) const;
    void show_selection();

    Survey& survey_;
    QComboBox* facet_;
    QComboBox* name_;
    Label* count_;
    Chart* chart_;
    RowView* view_;
    SharedCapture shown_;
    int edition_ = -1;
    bool has_colours_ = true;
    bool stale_ = true;
    std::vector<int> passed_; ///< the tracks that pass the filter, in order
    std::vector<int> rows_;   ///< the same, as sorted
};

} // namespace raystack::gui
