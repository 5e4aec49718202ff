#pragma once

#include <QString>

#include <filesystem>

namespace raystack::gui {

class Document;

/// The last part of the path, fit to show. "Untitled" if there is none.
QString name_of_file(const std::filesystem::path& path);

/// The same for the open file. Empty if nothing is open.
QString document_name(const Document& document);

} // namespace raystack::gui
