#pragma once

#include "look/source_view.h"
#include "panels/panel.h"

namespace raystack::gui {

/// The source around the selected step, with the values that its bounce has recorded so far.
class SourcePanel : public Panel {
    Q_OBJECT
public:
    explicit SourcePanel(Inspection& inspection);

private:
    QString refresh(Change change);
    std::map<int, SourceView::Notes> notes_in(const std::string& file) const;
    void go_to_line(int line);

    Label* place_;
    SourceView* view_;
    std::optional<std::string> file_; ///< the one in the view
};

} // namespace raystack::gui
