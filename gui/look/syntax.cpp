#include "look/syntax.h"

#include "style/theme.h"

#include <QRegularExpression>
#include <QSet>

namespace raystack::gui {
namespace {

constexpr QColor keyword_ink{0xc7, 0x92, 0xea};
constexpr QColor type_ink{0x6c, 0xbc, 0xff};
constexpr QColor probe_ink{0x5f, 0xd6, 0xb4};
constexpr QColor literal_ink{0xd8, 0xa6, 0x7c};
constexpr QColor comment_ink{0x80, 0x8a, 0x80};

QColor ink_of_token(const QString& token) {
    static const QStringList keywords =
        QString("auto break case class const constexpr continue default delete do else enum explicit extern "
                "false "
                "for goto if inline namespace new nullptr operator private public return sizeof static "
                "static_cast "
                "struct switch template this true typedef typename union using volatile while")
            .split(' ');
    static const QRegularExpression type("^(void|bool|unsigned|size_t|u?(char|short|int|long)([1-4]|\\d+_t)?|"
                                         "(float|double|dim)[1-4]?|[A-Z]\\w*)$");
    if (token.startsWith('/')) return comment_ink;
    if (token.startsWith("RS_")) return probe_ink;
    if (token.startsWith('#') || token.startsWith("__") || keywords.contains(token)) return keyword_ink;
    if (!token[0].isLetter() && token[0] != '_') return literal_ink;
    return type.match(token).hasMatch() ? type_ink : colors::text;
}

std::vector<InkedSpan> scan_line(const QString& line, bool& in_comment) {
    static const QRegularExpression token(
        R"(//.*|/\*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|#\s*\w+|\.?\d(?:[eEpP][-+]|[\w.'])*|[A-Za-z_]\w*)");
    std::vector<InkedSpan> spans;
    const auto reach = [&](qsizetype end, const QColor& ink) {
        const qsizetype begin = spans.empty() ? 0 : spans.back().begin + spans.back().length;
        if (end > begin) spans.push_back({begin, end - begin, ink});
        return end;
    };
    for (qsizetype at = 0; at < line.size();) {
        if (in_comment) {
            const qsizetype close = line.indexOf("*/", at);
            in_comment = close < 0;
            at = reach(in_comment ? line.size() : close + 2, comment_ink);
            continue;
        }
        const QRegularExpressionMatch match = token.match(line, at);
        at = reach(match.hasMatch() ? match.capturedStart() : line.size(), colors::text);
        if (!match.hasMatch()) break;
        at = reach(match.capturedEnd(), ink_of_token(match.captured()));
        in_comment = match.captured() == "/*";
    }
    return spans;
}

} // namespace

std::vector<bool> comment_states(const QStringList& lines) {
    std::vector<bool> states;
    bool in_comment = false;
    for (const QString& line : lines) {
        states.push_back(in_comment);
        if (in_comment || line.contains("/*")) scan_line(line, in_comment);
    }
    return states;
}

std::vector<InkedSpan> inked_spans(const QString& line, bool in_comment) {
    return scan_line(line, in_comment);
}

} // namespace raystack::gui
