#pragma once

#include <QMenu>

namespace raystack::gui {

class HelpMenu : public QMenu {
public:
    explicit HelpMenu(QWidget* parent);
};

} // namespace raystack::gui
