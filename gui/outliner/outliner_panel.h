#pragma once

#include "model/session.h"
#include "properties/scene_panel.h"

#include <QPointer>

class QLineEdit;
class QMenu;

namespace raystack::gui {

class OutlinerModel;
class OutlinerView;

/// The tree of nodes, under a search box.
class OutlinerPanel : public ScenePanel {
    Q_OBJECT
public:
    explicit OutlinerPanel(Session& session);

    /// Starts typing over the active node's name, if there is one.
    void rename_active();
    void focus_search();

    /// Shown on a right click, after the node under the pointer has been made active. It is not owned.
    void set_context_menu(QMenu* menu);

protected:
    /// In the search box, Esc clears it, Enter selects the matches, and Down moves to them.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void select_matches();

    OutlinerModel* model_;
    OutlinerView* view_;
    QLineEdit* search_;
    QPointer<QMenu> menu_;
};

} // namespace raystack::gui
