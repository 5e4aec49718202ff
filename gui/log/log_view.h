#pragma once

#include <QTextEdit>
#include <QTime>
#include <QTimer>

#include <deque>

namespace raystack::gui {

enum class Severity { Note, Warning, Error };

/// The newest lines of a log, each with its time and an icon. It follows the end unless it was scrolled away.
class LogView : public QTextEdit {
    Q_OBJECT
public:
    static constexpr int most_lines = 500;

    LogView();

    /// A line with a `topic` replaces the last line if that has the same one.
    void add(Severity severity, const QString& message, const QString& topic = {});
    void clear_lines();

    /// The selection, or everything if there is none.
    void copy_lines();

protected:
    bool event(QEvent* event) override;
    QMimeData* createMimeDataFromSelection() const override;

private:
    struct Line {
        QTime time;
        Severity severity;
        QString message;
        bool replaces_last;
    };

    void write_pending();

    std::deque<Line> pending_; ///< so that a flood of warnings is laid out once
    QTimer writer_;
    QString last_topic_;
};

} // namespace raystack::gui
