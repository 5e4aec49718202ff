#include "log/log_view.h"

#include "style/text.h"
#include "style/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMimeData>
#include <QScrollBar>
#include <QTextDocumentFragment>

#include <array>

namespace raystack::gui {
namespace {

constexpr int icon_size = 14;
constexpr std::array icon_names{"info", "warning", "error"};
constexpr std::array text_colors{colors::text, colors::warning, colors::bad};

QString without_icons(QString text) {
    return text.remove(QChar::ObjectReplacementCharacter + QString("\t")).replace('\t', ' ');
}

QString as_one_paragraph(const QString& message) {
    constexpr int longest = 2000;
    QStringList lines = (message.size() > longest ? message.left(longest) + "…" : message).split('\n');
    for (QString& line : lines) line = shown_text(line.toStdString());
    return lines.join(QChar::LineSeparator);
}

QTextCharFormat colored(const QColor& color) {
    QTextCharFormat format;
    format.setForeground(color);
    return format;
}

} // namespace

LogView::LogView() {
    setObjectName("log.lines");
    setReadOnly(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setPlaceholderText("Files that are opened and saved, renders, warnings and errors are listed here.");
    document()->setMaximumBlockCount(most_lines);
    writer_.setSingleShot(true);
    connect(&writer_, &QTimer::timeout, this, &LogView::write_pending);
}

void LogView::add(Severity severity, const QString& message, const QString& topic) {
    const bool replaces_last = std::exchange(last_topic_, topic) == topic && !topic.isEmpty();
    pending_.push_back({QTime::currentTime(), severity, message, replaces_last});
    if (pending_.size() > most_lines) pending_.pop_front();
    writer_.start();
}

void LogView::clear_lines() {
    pending_.clear();
    last_topic_.clear();
    clear();
}

void LogView::copy_lines() {
    if (textCursor().hasSelection())
        copy();
    else
        QGuiApplication::clipboard()->setText(without_icons(toPlainText()));
}

void LogView::write_pending() {
    const bool at_end = verticalScrollBar()->value() == verticalScrollBar()->maximum();
    if (document()->isEmpty()) { // clearing it drops them
        for (const char* name : icon_names)
            document()->addResource(QTextDocument::ImageResource, QUrl(name),
                                    themed_icon(name).pixmap({icon_size, icon_size}, devicePixelRatio()));
    }
    const double icon_left = fontMetrics().horizontalAdvance("00:00:00") + 8;
    const double indent = icon_left + icon_size + 6;
    QTextBlockFormat hanging;
    hanging.setLeftMargin(indent);
    hanging.setTextIndent(-indent);
    hanging.setBottomMargin(3);
    hanging.setTabPositions({{icon_left, QTextOption::LeftTab}, {indent, QTextOption::LeftTab}});

    QTextCursor cursor(document());
    cursor.beginEditBlock();
    cursor.movePosition(QTextCursor::End);
    for (const Line& line : std::exchange(pending_, {})) {
        if (line.replaces_last)
            cursor.movePosition(QTextCursor::StartOfBlock, QTextCursor::KeepAnchor);
        else if (!cursor.atStart())
            cursor.insertBlock();
        const auto severity = static_cast<std::size_t>(line.severity);
        QTextImageFormat icon;
        icon.setName(icon_names.at(severity));
        icon.setWidth(icon_size);
        icon.setHeight(icon_size);
        icon.setVerticalAlignment(QTextCharFormat::AlignBottom);
        cursor.insertText(line.time.toString("HH:mm:ss\t"), colored(colors::dim));
        cursor.insertImage(icon);
        cursor.insertText("\t" + as_one_paragraph(line.message), colored(text_colors.at(severity)));
        cursor.setBlockFormat(hanging);
    }
    cursor.endEditBlock();
    if (at_end) verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

bool LogView::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || !textCursor().hasSelection() ||
        !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy))
        return QTextEdit::event(event);
    event->accept();
    return true;
}

QMimeData* LogView::createMimeDataFromSelection() const {
    auto* text = new QMimeData;
    text->setText(without_icons(textCursor().selection().toPlainText()));
    return text;
}

} // namespace raystack::gui
