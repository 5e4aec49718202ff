#pragma once

#include <QWidget>

namespace raystack::gui {

/// Says what to click. It is shown at each start until it is dismissed.
class FirstHint : public QWidget {
public:
    FirstHint();

    void show_unless_dismissed();
};

} // namespace raystack::gui
