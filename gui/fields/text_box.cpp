#include "fields/text_box.h"

#include "fields/controls.h"

#include <QKeyEvent>

namespace raystack::gui {
namespace {

bool is_enter(const QKeyEvent& event) {
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

} // namespace

TextBox::TextBox(const QString& id) {
    fit_for_form(*this, id);
    setReadOnly(true);
    setAcceptDrops(false);
}

void TextBox::show_text(const QString& text) {
    settled_ = text;
    if (typing() || text == this->text()) return;
    setText(text);
    setCursorPosition(0);
}

void TextBox::start_typing() {
    if (typing()) return;
    setReadOnly(false);
    setFocus();
    selectAll();
}

void TextBox::abandon() {
    stop_typing(false);
    give_up_focus(*this);
}

void TextBox::stop_typing(bool keep) {
    if (!typing()) return;
    const QString typed = text();
    const bool changed = isModified() && typed != settled_;
    setReadOnly(true);
    setText(settled_);
    setCursorPosition(0);
    if (keep && changed) emit entered(typed);
    emit left();
}

bool TextBox::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = *static_cast<QKeyEvent*>(event);
        if (!typing() || is_enter(key) || key.key() == Qt::Key_Escape) {
            event->setAccepted(typing());
            return typing();
        }
    }
    return QLineEdit::event(event);
}

void TextBox::focusInEvent(QFocusEvent* event) {
    if (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason) start_typing();
    QLineEdit::focusInEvent(event);
}

void TextBox::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::ActiveWindowFocusReason && event->reason() != Qt::PopupFocusReason)
        stop_typing(true);
}

void TextBox::keyPressEvent(QKeyEvent* event) {
    if (!typing()) {
        event->setAccepted(is_enter(*event));
        if (is_enter(*event)) start_typing();
    } else if (is_enter(*event) || event->key() == Qt::Key_Escape) {
        stop_typing(is_enter(*event));
        give_up_focus(*this);
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void TextBox::mouseReleaseEvent(QMouseEvent* event) {
    if (typing())
        QLineEdit::mouseReleaseEvent(event);
    else if (event->button() == Qt::LeftButton)
        start_typing(); // at the press, the least movement would spoil the selection
}

void TextBox::contextMenuEvent(QContextMenuEvent* event) {
    if (typing())
        QLineEdit::contextMenuEvent(event);
    else
        event->ignore();
}

} // namespace raystack::gui
