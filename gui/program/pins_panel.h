#pragma once

#include "model/session.h"

#include <QWidget>

class QStackedLayout;
class QTreeWidget;

namespace raystack::gui {

/// The pinned pixels, and what the last edit did to each. A click picks one, at the first value that changed.
class PinsPanel : public QWidget {
public:
    explicit PinsPanel(Session& session);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void list_pins();

    Session& session_;
    QStackedLayout* pages_;
    QTreeWidget* list_;
};

} // namespace raystack::gui
