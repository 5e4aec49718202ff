#include "fields/number_text.h"

#include "scene/declaration.h"
#include "style/text.h"

#include <QRegularExpression>

#include <charconv>
#include <cmath>

namespace raystack::gui {
namespace {

QString without_unit(const QString& text, std::string_view unit) {
    QStringList spellings{shown_text(unit)};
    if (unit == "degrees") spellings << "degree" << "deg" << "°";
    if (unit == "stops") spellings << "stop" << "ev";
    for (const QString& spelling : spellings)
        if (text.endsWith(spelling, Qt::CaseInsensitive)) return text.chopped(spelling.size()).trimmed();
    return text;
}

QString without_thousands(QString digits, bool whole) {
    static const QRegularExpression grouped(R"(^[1-9]\d{0,2}([ ,.'])\d{3}(?:\1\d{3})*((?!\1)[.,]\d*)?$)");
    const QRegularExpressionMatch match = grouped.match(digits);
    if (!match.hasMatch()) return digits;
    const QString mark = match.captured(1);
    const bool decimal =
        !whole && (mark == "," || mark == ".") && digits.count(mark) == 1 && !match.hasCaptured(2);
    return decimal ? digits : digits.remove(mark);
}

template <class Number>
std::optional<double> read(const std::string& digits) {
    Number number = 0;
    const char* end = digits.data() + digits.size();
    const auto [rest, error] = std::from_chars(digits.data(), end, number);
    return error == std::errc() && rest == end ? std::optional<double>(number) : std::nullopt;
}

} // namespace

std::optional<double> parse_number(const QString& text, const NumberFormat& format) {
    QString digits = without_unit(text.simplified(), format.unit).replace(u'−', '-').replace(u'–', '-');
    const bool negative = digits.startsWith('-');
    if (negative || digits.startsWith('+')) digits = digits.mid(1).trimmed();
    digits = without_thousands(digits, format.whole).replace(',', '.');
    if (digits.isEmpty() || !(digits[0].isDigit() || digits[0] == '.')) return std::nullopt;

    const std::optional<double> size = (format.whole ? read<double> : read<float>)(digits.toStdString());
    constexpr double largest_whole = 0x1p53;
    if (!size || (format.whole && (*size != std::floor(*size) || *size > largest_whole))) return std::nullopt;
    return negative ? -*size : *size;
}

QString exact_text(double number, const NumberFormat& format) {
    return format.whole ? QString::number(static_cast<qint64>(number))
                        : QString::fromStdString(to_text(ParameterValue(static_cast<float>(number))));
}

QString rounded_text(double number, int decimals) {
    if (number == 0) return "0";
    if (std::abs(number) < std::pow(10.0, -decimals) || std::abs(number) >= 1e10)
        return QString::number(number, 'g', std::max(decimals, 1));
    QString text = QString::number(number, 'f', decimals);
    while (text.contains('.') && (text.endsWith('0') || text.endsWith('.'))) text.chop(1);
    return text;
}

QString unit_suffix(std::string_view unit) {
    if (unit.empty()) return {};
    return unit == "degrees" ? "°" : " " + shown_text(unit);
}

} // namespace raystack::gui
