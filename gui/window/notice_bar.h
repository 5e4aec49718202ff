#pragma once

#include <QWidget>

class QListWidget;

namespace raystack::gui {

/// Warnings and errors, newest first. It takes no room while it is empty, and never blocks the window.
class NoticeBar : public QWidget {
    Q_OBJECT
public:
    NoticeBar();

    void add_warning(const QString& message);
    void add_error(const QString& message);
    void clear();

    /// Takes away the messages that hold this text.
    void withdraw(std::string_view text);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void add(const QString& icon, const QColor& ink, const QString& message);
    void fit_height();

    QListWidget* list_;
};

} // namespace raystack::gui
