#include "files/file_names.h"

#include "model/document.h"
#include "style/text.h"

namespace raystack::gui {

QString name_of_file(const std::filesystem::path& path) {
    return path.empty() ? "Untitled" : shown_text(path.filename().string());
}

QString document_name(const Document& document) {
    return document.scene() || !document.path().empty() ? name_of_file(document.path()) : QString();
}

} // namespace raystack::gui
