// The small controls of a form, and what they have in common.
#pragma once

#include <QComboBox>

class QPushButton;
class QToolButton;

namespace raystack::gui {

constexpr int control_height = 22;

/// Names it, and lets it shrink to its column. A click leaves the focus with the panel.
void fit_for_form(QWidget& control, const QString& id);

/// Hands the focus, if it has it, to the panel around it, which takes no keys.
void give_up_focus(QWidget& control);

/// Gives it a tooltip, and disables it if there is a reason.
void explain(QWidget& control, const QString& help, const QString& why_not = {});

QPushButton* text_button(const QString& id, const QString& text);
QToolButton* icon_button(const QString& id, const QString& icon);

/// The controls side by side. Those that can shrink share what the others leave.
QWidget* side_by_side(std::initializer_list<QWidget*> controls, int spacing = 3);

/// Shows a popup below the control, or above it where there is no room.
void pop_up(QWidget& popup, const QWidget& control);

/// With its first letter in upper case.
QString capitalised(std::string_view word);

/// A combo box that leaves the wheel to the panel.
class ChoiceBox : public QComboBox {
    Q_OBJECT
public:
    explicit ChoiceBox(const QString& id);

protected:
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

} // namespace raystack::gui
