#pragma once

#include "files/errands.h"

#include <QStringList>

#include <filesystem>

namespace raystack::gui {

/// Opens source files in the user's own text editor.
class TextEditor : public QObject {
    Q_OBJECT
public:
    /// The user's setting, with {file} and {line}. Empty stands for `default_editor_command`.
    static QString command();
    static void set_command(const QString& command);

    /// Returns at once. The path may be a stranger's, so only an ordinary file that exists is opened.
    void open(const std::filesystem::path& file, int line);

Q_SIGNALS:
    void warned(const QString& message);

private:
    Errands errands_;
};

/// From $VISUAL or $EDITOR, or else a known editor on the PATH, or else xdg-open. It reads the disk.
QString default_editor_command();

/// The program and its arguments. The file stays within one word, and comes last if the command has no
/// {file}. Throws InputError if the file would be, or choose, the program.
QStringList editor_words(const QString& command, const std::filesystem::path& file, int line);

} // namespace raystack::gui
