#pragma once

#include "find/inquirer.h"
#include "panels/panel.h"

class QPushButton;

namespace raystack::gui {

class RowView;

/// Ranks the samples that stand out, names the factor to blame, and offers the cures.
class OutliersPanel : public Panel {
public:
    explicit OutliersPanel(Session& session);

    /// Of the picture on screen.
    const std::vector<Outlier>& outliers() const { return outliers_; }
    /// Called when those change.
    std::function<void()> changed;

private:
    QString refresh();
    void list(std::vector<Outlier> outliers);
    void show_cures();

    Session& session_;
    Inquirer inquirer_{session_};
    Label* status_;
    QPushButton* clamp_;
    QPushButton* regularise_;
    RowView* view_;
    Label* detail_;
    std::vector<Outlier> outliers_;
    protocol::Revision revision_ = 0;
    int samples_ = 0; ///< of the picture that was last asked about
};

} // namespace raystack::gui
