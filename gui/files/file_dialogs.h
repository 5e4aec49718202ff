#pragma once

#include "files/file_role.h"

#include <QString>

#include <functional>

class QWidget;

namespace raystack::gui {

/// "Models (*.obj *.OBJ ...)", since a desktop's own dialog may tell the cases apart.
QString name_filter(const QString& title, const std::vector<std::string_view>& extensions);
QString name_filter(const QString& title, std::initializer_list<FileRole> roles);

using FileChosen = std::function<void(const std::filesystem::path&)>;

/// Each opens a dialog and returns at once. `chosen` is called after the dialog has closed.
void choose_file_to_read(QWidget& parent, const QString& title, const std::filesystem::path& folder,
                         const QStringList& filters, const FileChosen& chosen);

/// A name with no extension gets that of `suggestion`. The dialog asks before choosing a file that exists.
void choose_file_to_write(QWidget& parent, const QString& title, const std::filesystem::path& suggestion,
                          const FileChosen& chosen);

} // namespace raystack::gui
