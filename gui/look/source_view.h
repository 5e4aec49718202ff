#pragma once

#include <QAbstractScrollArea>

#include <limits>
#include <map>

namespace raystack::gui {

/// A source file with line numbers and notes. A note follows its line if there is room, and else lies below.
/// The current line and its notes are wrapped to the view's width.
class SourceView : public QAbstractScrollArea {
    Q_OBJECT
public:
    struct Notes {
        QString values;
        QString finding;
    };

    SourceView();

    void set_text(std::string_view text);

    /// Lines count from 1. The current one is brought into view.
    void annotate(std::map<int, Notes> notes, int current);

    int current_line() const { return current_; }
    const std::map<int, Notes>& notes() const { return notes_; }
    QString text_of(int line) const { return lines_.value(line - 1); }

    /// In the viewport.
    QRect rect_of(int line) const;

Q_SIGNALS:
    void line_clicked(int line);
    void line_double_clicked(int line);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    enum class Part { Code, CodeAndValues, Values, Finding };
    struct Strip {
        int line = 0;
        Part part = Part::Code;
        qsizetype begin = 0; ///< in the line or note, which takes several strips if it is wrapped
        qsizetype end = std::numeric_limits<int>::max();
    };

    void lay_out();
    void add_strips(int line, Part part, const QString& text);
    void reveal_current();
    void draw_code(QPainter& painter, const Strip& strip, const QRect& area) const;
    void draw_note(QPainter& painter, const Strip& strip, const QRect& area) const;
    int strip_of(int line) const;
    std::optional<int> line_at(QPoint point) const;
    int strip_height() const { return fontMetrics().height() + 3; }
    int gutter() const;
    int width_of(const QString& text) const { return fontMetrics().horizontalAdvance(text); }

    QStringList lines_;
    std::vector<bool> in_comment_;
    qsizetype longest_ = 0;
    std::map<int, Notes> notes_;
    int current_ = 0;
    std::optional<int> pressed_; ///< the line of the last click, which may since have moved
    std::vector<Strip> strips_;
};

} // namespace raystack::gui
