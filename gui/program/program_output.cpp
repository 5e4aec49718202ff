#include "program/program_output.h"

#include "style/text.h"
#include "style/theme.h"

#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace raystack::gui {
namespace {

class DiagnosticColors : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        static const QRegularExpression diagnostic(R"((?:^|: )(?:fatal )?(error|warning)\b)");
        const QRegularExpressionMatch match = diagnostic.match(line);
        const auto length = static_cast<int>(line.size());
        if (match.hasMatch())
            setFormat(0, length, match.captured(1) == "error" ? colors::bad : colors::warning);
        if (line.startsWith("$ ") || line.startsWith("Building ") || line.startsWith("Running again"))
            setFormat(0, length, colors::dim);
    }
};

} // namespace

ProgramOutput::ProgramOutput() {
    constexpr int most_lines = 5000;
    setObjectName("program_output");
    setReadOnly(true);
    setFrameShape(QFrame::NoFrame);
    setFont(fixed_font());
    setMaximumBlockCount(most_lines);
    new DiagnosticColors(document());
}

void ProgramOutput::add(const QString& text) {
    static const QRegularExpression terminal_codes("\x1b\\[[0-9;]*[A-Za-z]|\r");
    QStringList lines = QString(text).remove(terminal_codes).replace('\t', "    ").split('\n');
    lines = lines.last(std::min<qsizetype>(lines.size(), maximumBlockCount()));
    for (QString& line : lines) line = shown_text(line.toStdString());
    appendPlainText(lines.join('\n'));
}

} // namespace raystack::gui
