#include "style/text.h"

#include "report/text_report.h"

#include <QFile>

namespace raystack::gui {

QString shown_text(std::string_view text) {
    return QString::fromStdString(printable(text));
}

QString plain_tooltip(const QString& text) {
    return "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

QString counted(std::uint64_t count, const QString& noun) {
    return QString::fromStdString(raystack::counted(count, noun.toStdString()));
}

QString shown_place(const Site& site) {
    return QString::fromStdString(raystack::short_place(site));
}

QString compact_text(const Float3& vector) {
    QStringList parts;
    for (const float number : vector) {
        const bool small = number != 0 && qAbs(number) < 0.001F;
        const bool ordinary = !small && qAbs(number) < 10;
        parts << (ordinary ? QString::number(number, 'f', 3)
                           : QString::number(number, small ? 'e' : 'g', small ? 0 : 4));
    }
    return parts.join(' ');
}

QString from_path(const std::filesystem::path& path) {
    return QFile::decodeName(path.c_str());
}

std::filesystem::path to_path(const QString& name) {
    return QFile::encodeName(name).toStdString();
}

} // namespace raystack::gui
