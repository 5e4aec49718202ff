#include "model/program_spec.h"

#include "style/text.h"
#include "support/file.h"

#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>

namespace raystack::gui {

bool ProgramSpec::is_source() const {
    const std::string extension = extension_of(target);
    return extension == ".cu" || extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

QStringList ProgramSpec::assignments() const {
    QStringList lines = environment.split('\n');
    lines.removeIf([](const QString& line) { return line.trimmed().isEmpty(); });
    return lines;
}

QStringList ProgramSpec::command(const QStringList& more_flags) const {
    const std::filesystem::path inside = target.lexically_relative(folder);
    const QString name = from_path(inside.empty() || *inside.begin() == ".." ? target : "." / inside);
    QStringList words = QStringList{"probe"} + more_flags + probe_flags;
    if (shapes) words << "--shapes";
    if (is_source())
        for (const QString& flag : QProcess::splitCommand(flags)) words << "--flag=" + flag;
    const QStringList own = QProcess::splitCommand(arguments);
    if (!is_source()) return words << "--" << name << own;
    return own.empty() ? words << name : words << name << "--" << own;
}

QStringList ProgramSpec::flags_for_server() const {
    const bool builds = !build.trimmed().isEmpty();
    QStringList words;
    if (builds) words << "--build-command=" + build;
    if (builds || sends_folder) words << "--send=.";
    for (const QString& line : assignments()) words << "--setenv=" + line;
    return words;
}

QString ProgramSpec::objection() const {
    if (target.empty()) return "Choose a program or a .cu file.";
    const QFileInfo file(from_path(target));
    if (build.trimmed().isEmpty() && !file.isFile())
        return "There is no file " + shown_text(target.string()) + ".";
    if (file.exists() && !is_source() && !file.isExecutable())
        return shown_text(target.filename().string()) + " is neither executable nor a .cu or .cpp file.";
    if (!QFileInfo(from_path(folder)).isDir())
        return "There is no folder " + shown_text(folder.string()) + ".";
    static const QRegularExpression assignment("^[A-Za-z_][A-Za-z0-9_]*=");
    for (const QString& line : assignments())
        if (!assignment.match(line).hasMatch())
            return "The environment takes NAME=VALUE, not “" + line + "”.";
    return {};
}

} // namespace raystack::gui
