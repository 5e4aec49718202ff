#include "model/text_editor.h"

#include "style/text.h"
#include "support/error.h"

#include <QFileInfo>
#include <QProcess>
#include <QSettings>
#include <QStandardPaths>

#include <algorithm>
#include <array>

namespace raystack::gui {
namespace {

constexpr const char* editor_setting = "text_editor/command";

struct KnownEditor {
    const char* name;
    const char* arguments;
    bool in_terminal = false;
};

/// In the order in which they are looked for.
constexpr auto known_editors = std::to_array<KnownEditor>({
    {"code", "--goto {file}:{line}"},
    {"codium", "--goto {file}:{line}"},
    {"cursor", "--goto {file}:{line}"},
    {"subl", "{file}:{line}"},
    {"zed", "{file}:{line}"},
    {"clion", "--line {line} {file}"},
    {"kate", "--line {line} {file}"},
    {"kwrite", "--line {line} {file}"},
    {"gnome-text-editor", "+{line} {file}"},
    {"gedit", "+{line} {file}"},
    {"xed", "+{line} {file}"},
    {"pluma", "+{line} {file}"},
    {"geany", "+{line} {file}"},
    {"mousepad", "--line {line} {file}"},
    {"qtcreator", "-client {file}:{line}"},
    {"gvim", "+{line} {file}"},
    {"emacs", "+{line} {file}"},
    {"emacsclient", "+{line} {file}"},
    {"nvim", "+{line} {file}", true},
    {"vim", "+{line} {file}", true},
    {"nano", "+{line} {file}", true},
    {"micro", "+{line} {file}", true},
    {"hx", "{file}:{line}", true},
    {"vi", "+{line} {file}", true},
});

bool is_installed(const QString& program) {
    return !QStandardPaths::findExecutable(program).isEmpty();
}

/// For what $EDITOR may hold, such as "code --wait". Empty if it is not known or cannot be run.
QString command_for_editor(const QString& chosen) {
    const QStringList words = QProcess::splitCommand(chosen);
    if (words.isEmpty() || !is_installed(words.front())) return {};
    const auto* known =
        std::ranges::find(known_editors, QFileInfo(words.front()).fileName(), &KnownEditor::name);
    if (known == known_editors.end()) return {};
    QString command = chosen + " " + known->arguments;
    if (!known->in_terminal && !words.contains("-nw") && !words.contains("-t")) return command;
    return is_installed("x-terminal-emulator") ? "x-terminal-emulator -e " + command : QString();
}

/// The desktop's opener would run a script or a launcher.
bool is_plain_source(const QFileInfo& file) {
    static const QStringList suffixes{"cu", "cuh", "h", "hh", "hpp", "hxx", "inl", "c", "cc", "cpp", "cxx"};
    return !file.isExecutable() && suffixes.contains(file.suffix().toLower()) &&
           suffixes.contains(QFileInfo(file.canonicalFilePath()).suffix().toLower());
}

void start_text_editor(const QString& command, const std::filesystem::path& file, int line) {
    const QFileInfo info(from_path(file));
    if (!file.is_absolute() || !info.isFile()) throw InputError("there is no such file here to edit", file);
    const QStringList words = editor_words(command, file, line);
    if (QFileInfo(words.front()).fileName() == "xdg-open" && !is_plain_source(info))
        throw InputError("xdg-open might run this file; name an editor in Render > Text Editor", file);
    QProcess process;
    process.setProgram(words.front());
    process.setArguments(words.mid(1));
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardOutputFile(QProcess::nullDevice());
    if (!process.startDetached())
        throw InputError("cannot start " + words.front().toStdString() +
                             " to edit this; name your editor in Render > Text Editor",
                         file);
}

} // namespace

QString default_editor_command() {
    QStringList candidates{qEnvironmentVariable("VISUAL"), qEnvironmentVariable("EDITOR")};
    for (const KnownEditor& known : known_editors)
        if (!known.in_terminal) candidates << known.name;
    for (const QString& candidate : candidates)
        if (const QString command = command_for_editor(candidate); !command.isEmpty()) return command;
    return "xdg-open {file}";
}

QStringList editor_words(const QString& command, const std::filesystem::path& file, int line) {
    QStringList words = QProcess::splitCommand(command);
    if (words.isEmpty() || words.front().contains("{file}"))
        throw InputError("the command in Render > Text Editor must begin with a program");
    if (!command.contains("{file}")) words << "{file}";
    for (QString& word : words)
        word.replace("{line}", QString::number(std::max(line, 1))).replace("{file}", from_path(file));
    return words;
}

QString TextEditor::command() {
    return QSettings().value(editor_setting).toString();
}

void TextEditor::set_command(const QString& command) {
    QSettings().setValue(editor_setting, command.trimmed());
}

void TextEditor::open(const std::filesystem::path& file, int line) {
    errands_.run(
        [file, line] {
            const QString chosen = command();
            start_text_editor(chosen.isEmpty() ? default_editor_command() : chosen, file, line);
            return Errands::Sequel();
        },
        [this](const Failure& failure) { emit warned(message_of(failure)); });
}

} // namespace raystack::gui
