#include "fields/controls.h"

#include "style/text.h"
#include "style/theme.h"

#include <QHBoxLayout>
#include <QPushButton>
#include <QScreen>
#include <QStylePainter>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QWheelEvent>

namespace raystack::gui {

void fit_for_form(QWidget& control, const QString& id) {
    control.setObjectName(id);
    control.setFocusPolicy(Qt::TabFocus);
    control.setFixedHeight(control_height);
    control.setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void give_up_focus(QWidget& control) {
    if (control.window()->focusWidget() != &control) return;
    QWidget* holder = control.parentWidget();
    while (holder != nullptr && (holder->focusPolicy() & Qt::ClickFocus) == 0)
        holder = holder->parentWidget();
    if (holder != nullptr)
        holder->setFocus();
    else
        control.clearFocus();
}

void explain(QWidget& control, const QString& help, const QString& why_not) {
    if (!why_not.isEmpty()) give_up_focus(control);
    control.setEnabled(why_not.isEmpty());
    control.setToolTip(plain_tooltip(why_not.isEmpty() ? help : help + "\n" + why_not));
}

QPushButton* text_button(const QString& id, const QString& text) {
    auto* button = new QPushButton(text);
    fit_for_form(*button, id);
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    return button;
}

QToolButton* icon_button(const QString& id, const QString& icon) {
    auto* button = new QToolButton;
    fit_for_form(*button, id);
    button->setIcon(themed_icon(icon));
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    button->setFixedWidth(control_height);
    return button;
}

QWidget* side_by_side(std::initializer_list<QWidget*> controls, int spacing) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (QWidget* control : controls)
        layout->addWidget(control, control->sizePolicy().horizontalPolicy() == QSizePolicy::Ignored ? 1 : 0);
    return row;
}

void pop_up(QWidget& popup, const QWidget& control) {
    const QRect screen = control.screen()->availableGeometry();
    const QRect anchor(control.mapToGlobal(QPoint()), control.size());
    const bool below = anchor.bottom() + popup.height() < screen.bottom();
    popup.setAttribute(Qt::WA_DeleteOnClose);
    popup.setAttribute(Qt::WA_NoMouseReplay);
    popup.move(std::max(screen.left(), anchor.right() + 1 - popup.width()),
               below ? anchor.bottom() + 1 : std::max(screen.top(), anchor.top() - popup.height()));
    popup.show();
}

QString capitalised(std::string_view word) {
    const QString text = shown_text(word);
    return text.left(1).toUpper() + text.mid(1);
}

ChoiceBox::ChoiceBox(const QString& id) {
    fit_for_form(*this, id);
    setItemDelegate(new QStyledItemDelegate(this)); // the default one ignores the style sheet
}

void ChoiceBox::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

void ChoiceBox::contextMenuEvent(QContextMenuEvent* event) {
    event->ignore();
}

void ChoiceBox::paintEvent(QPaintEvent* /*event*/) {
    QStylePainter painter(this);
    QStyleOptionComboBox option;
    initStyleOption(&option);
    painter.drawComplexControl(QStyle::CC_ComboBox, option);

    QRect room = rect().adjusted(7, 0, -18, 0);
    if (!option.currentIcon.isNull()) {
        option.currentIcon.paint(&painter, QRect(room.left() - 2, (height() - 14) / 2, 14, 14));
        room.adjust(16, 0, 0, 0);
    }
    painter.setPen(isEnabled() ? colors::text : colors::faint);
    painter.drawText(room, Qt::AlignVCenter,
                     fontMetrics().elidedText(currentText(), Qt::ElideMiddle, room.width()));
}

} // namespace raystack::gui
