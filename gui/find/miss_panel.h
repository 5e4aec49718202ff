#pragma once

#include "find/inquirer.h"
#include "panels/panel.h"

class QComboBox;

namespace raystack::gui {

class RowView;

/// Why the selected ray did not hit an object: one chosen here or in the scene, or one of a program's
/// backdrop.
class MissPanel : public Panel {
public:
    explicit MissPanel(Session& session);

private:
    QString refresh();
    void list_objects();
    void show_miss(const NearMiss& miss, const MissedRay& ray);
    void show_text(const QString& text);

    Session& session_;
    Inquirer inquirer_{session_};
    Label* ray_;
    QComboBox* object_;
    Label* verdict_;
    RowView* view_;
    SharedScene listed_;
    Id node_;
    std::optional<int> shape_; ///< of a backdrop; without it, the one that the ray came nearest to
};

} // namespace raystack::gui
