#pragma once

#include <QLineEdit>

namespace raystack::gui {

/// A line of text that takes keys only while it is being typed into: from a click or Tab, until Enter, Esc or
/// the focus moving on. At other times the window's shortcuts pass it by.
class TextBox : public QLineEdit {
    Q_OBJECT
public:
    explicit TextBox(const QString& id);

    /// Leaves alone what is being typed.
    void show_text(const QString& text);

    bool typing() const { return !isReadOnly(); }
    void start_typing();
    /// Drops what was typed, and gives up the focus.
    void abandon();

Q_SIGNALS:
    /// Only if the text was changed.
    void entered(const QString& text);
    void left();

protected:
    bool event(QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void stop_typing(bool keep);

    QString settled_;
};

} // namespace raystack::gui
