#include "look/source_view.h"

#include "look/syntax.h"
#include "style/text.h"
#include "style/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

#include <algorithm>
#include <utility>

namespace raystack::gui {
namespace {

constexpr int hanging_columns = 4;

qsizetype indentation_of(const QString& line) {
    return line.indexOf(line.trimmed());
}

} // namespace

SourceView::SourceView() {
    setObjectName("source");
    setFont(fixed_font());
    setFrameShape(QFrame::NoFrame);
}

void SourceView::set_text(std::string_view text) {
    constexpr qsizetype longest_line = 1000;
    lines_ = QString::fromUtf8(text).remove('\r').replace('\t', "    ").split('\n');
    longest_ = 0;
    for (QString& line : lines_) {
        line.truncate(longest_line);
        longest_ = std::max(longest_, line.size());
    }
    in_comment_ = comment_states(lines_);
    strips_.clear();
    verticalScrollBar()->setValue(0);
    horizontalScrollBar()->setValue(0);
}

void SourceView::annotate(std::map<int, Notes> notes, int current) {
    notes_ = std::move(notes);
    current_ = current;
    lay_out();
    reveal_current();
}

QRect SourceView::rect_of(int line) const {
    return {0, (strip_of(line) - verticalScrollBar()->value()) * strip_height(), viewport()->width(),
            strip_height()};
}

int SourceView::strip_of(int line) const {
    return static_cast<int>(std::ranges::lower_bound(strips_, line, {}, &Strip::line) - strips_.begin());
}

int SourceView::gutter() const {
    return width_of(QString::number(lines_.size())) + 22;
}

void SourceView::lay_out() {
    const int room = viewport()->width() - gutter();
    strips_.clear();
    for (int line = 1; line <= lines_.size(); ++line) {
        add_strips(line, Part::Code, text_of(line));
        const auto found = notes_.find(line);
        if (found == notes_.end()) continue;
        const auto& [values, finding] = found->second;
        if (!values.isEmpty() && width_of(text_of(line) + "    " + values) <= room) {
            strips_.back().part = Part::CodeAndValues;
        } else if (!values.isEmpty()) {
            add_strips(line, Part::Values, values);
        }
        if (!finding.isEmpty()) add_strips(line, Part::Finding, finding);
    }
    const int page = std::max(viewport()->height() / strip_height(), 1);
    verticalScrollBar()->setRange(0, std::max(static_cast<int>(strips_.size()) - page, 0));
    verticalScrollBar()->setPageStep(page);
    horizontalScrollBar()->setRange(0, std::max(static_cast<int>(longest_ + 2) * width_of("0") - room, 0));
    horizontalScrollBar()->setPageStep(room);
    horizontalScrollBar()->setSingleStep(4 * width_of("0"));
    viewport()->update();
}

void SourceView::add_strips(int line, Part part, const QString& text) {
    constexpr int most_strips = 4, fewest_columns = 16;
    const qsizetype columns = (viewport()->width() - gutter() - 10) / width_of("0");
    const qsizetype hanging = part == Part::Code ? indentation_of(text) + hanging_columns : 0;
    const bool wraps = line == current_ && columns - hanging >= fewest_columns;
    qsizetype begin = 0;
    for (int count = 1; wraps && count < most_strips; ++count) {
        const qsizetype limit = begin + columns - (begin > 0 ? hanging : 0);
        if (text.size() <= limit) break;
        const qsizetype space = text.lastIndexOf(' ', limit);
        const qsizetype end = space > std::max(begin, hanging) ? space + 1 : limit;
        strips_.push_back({line, part, std::exchange(begin, end), end});
    }
    strips_.push_back({line, part, begin});
}

void SourceView::reveal_current() {
    QScrollBar& bar = *verticalScrollBar();
    const int first = strip_of(current_);
    if (first <= bar.value() || strip_of(current_ + 1) >= bar.value() + bar.pageStep())
        bar.setValue(first - std::max(bar.pageStep() - (strip_of(current_ + 1) - first), 0) / 2);
}

void SourceView::resizeEvent(QResizeEvent* /*event*/) {
    lay_out();
    reveal_current();
}

void SourceView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setFont(font());
    painter.fillRect(viewport()->rect(), colors::canvas);
    QRect area(0, 0, viewport()->width(), strip_height());
    for (int index = verticalScrollBar()->value(); index < std::ssize(strips_) && area.top() < height();
         ++index) {
        const Strip& strip = strips_[index];
        const auto notes = notes_.find(strip.line);
        const bool faulty = notes != notes_.end() && !notes->second.finding.isEmpty();
        if (strip.line == current_) painter.fillRect(area, colors::selection);
        if (faulty && strip.line != current_) painter.fillRect(area, with_alpha(colors::bad, 34));
        if (faulty || strip.line == current_)
            painter.fillRect(0, area.top(), 3, area.height(), faulty ? colors::bad : colors::active);
        if ((strip.part == Part::Code || strip.part == Part::CodeAndValues) && strip.begin == 0) {
            painter.setPen(strip.line == current_ ? colors::text : colors::faint);
            painter.drawText(QRect(0, area.top(), gutter() - 10, area.height()),
                             Qt::AlignRight | Qt::AlignVCenter, QString::number(strip.line));
        }
        painter.setClipRect(area.adjusted(gutter() - 4, 0, 0, 0));
        if (strip.part == Part::Code || strip.part == Part::CodeAndValues) draw_code(painter, strip, area);
        if (strip.part != Part::Code) draw_note(painter, strip, area);
        painter.setClipping(false);
        area.translate(0, area.height());
    }
}

void SourceView::draw_code(QPainter& painter, const Strip& strip, const QRect& area) const {
    const QString& line = lines_[strip.line - 1];
    const QFontMetricsF metrics(font());
    QPointF pen(gutter() - horizontalScrollBar()->value(), area.top() + 1 + metrics.ascent());
    if (strip.begin > 0) pen.rx() += width_of(QString(indentation_of(line) + hanging_columns, ' '));
    for (const InkedSpan& span : inked_spans(line, in_comment_[strip.line - 1])) {
        const QString text = line.left(std::min<qsizetype>(span.begin + span.length, strip.end))
                                 .mid(std::max<qsizetype>(span.begin, strip.begin));
        painter.setPen(span.ink);
        painter.drawText(pen, text);
        pen.rx() += metrics.horizontalAdvance(text);
    }
}

void SourceView::draw_note(QPainter& painter, const Strip& strip, const QRect& area) const {
    const Notes& notes = notes_.at(strip.line);
    const QString& line = lines_[strip.line - 1];
    const QString& whole = strip.part == Part::Finding ? notes.finding : notes.values;
    const QString note = whole.left(strip.end).mid(strip.begin).trimmed();
    const int indent = width_of(line.left(indentation_of(line))) + width_of("  ");
    const int left = strip.part == Part::CodeAndValues
                         ? width_of(line + "  ") - horizontalScrollBar()->value()
                         : std::clamp(area.width() - gutter() - width_of(whole) - 10, 0, indent);
    QRect box = area.adjusted(gutter() + left, 1, -6, -1);
    const QString shown = fontMetrics().elidedText(note, Qt::ElideRight, box.width());
    box.setWidth(width_of(shown));
    painter.fillRect(box.adjusted(-3, 0, 3, 0), with_alpha(colors::gap, 170));
    const QColor ink = strip.line == current_ ? colors::active : colors::dim;
    painter.setPen(strip.part == Part::Finding ? colors::bad : ink);
    painter.drawText(box, Qt::AlignVCenter | Qt::TextDontClip, shown);
}

std::optional<int> SourceView::line_at(QPoint point) const {
    const int index = verticalScrollBar()->value() + point.y() / strip_height();
    return index >= 0 && index < std::ssize(strips_) ? std::optional(strips_[index].line) : std::nullopt;
}

void SourceView::mousePressEvent(QMouseEvent* event) {
    pressed_ = line_at(event->pos());
    if (pressed_ && event->button() == Qt::LeftButton) emit line_clicked(*pressed_);
}

void SourceView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (pressed_ && event->button() == Qt::LeftButton) emit line_double_clicked(*pressed_);
}

bool SourceView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto notes = notes_.find(line_at(help->pos()).value_or(0));
    const QString text =
        notes != notes_.end() ? (notes->second.values + "\n" + notes->second.finding).trimmed() : "";
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plain_tooltip(text), this);
    return true;
}

} // namespace raystack::gui
