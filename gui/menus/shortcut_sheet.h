#pragma once

#include <QDialog>

class QMenuBar;

namespace raystack::gui {

/// Every key and mouse gesture, in a list that can be searched. The keys are read from the menus.
class ShortcutSheet : public QDialog {
public:
    ShortcutSheet(const QMenuBar& menus, QWidget* parent);
};

} // namespace raystack::gui
