#pragma once

#include "panels/panel.h"

#include <QSet>

class QTreeWidget;

namespace raystack::gui {

/// The selected ray and every value watched along it, grouped by scope. A vector opens into its components.
class ValuesPanel : public Panel {
    Q_OBJECT
public:
    enum Column { Name, Decimal, Bits, Source };

    explicit ValuesPanel(Inspection& inspection);

private:
    void show_ray();

    QTreeWidget* tree_;
    QSet<QString> opened_; ///< the names of the vectors that stay open from one ray to the next
};

} // namespace raystack::gui
