#include "files/file_dialogs.h"

#include "style/text.h"

#include <QFileDialog>

namespace raystack::gui {
namespace {

QFileDialog* make_dialog(QWidget& parent, const QString& title, const std::filesystem::path& folder,
                         const QStringList& filters, const FileChosen& chosen) {
    auto* dialog = new QFileDialog(&parent, title, from_path(folder));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->setNameFilters(filters);
    QObject::connect(
        dialog, &QFileDialog::fileSelected, &parent, [chosen](const QString& name) { chosen(to_path(name)); },
        Qt::QueuedConnection);
    return dialog;
}

} // namespace

QString name_filter(const QString& title, const std::vector<std::string_view>& extensions) {
    QStringList patterns;
    for (const std::string_view extension : extensions)
        patterns << "*" + shown_text(extension) << "*" + shown_text(extension).toUpper();
    return title + " (" + patterns.join(' ') + ")";
}

QString name_filter(const QString& title, std::initializer_list<FileRole> roles) {
    std::vector<std::string_view> extensions;
    for (const FileRole role : roles)
        for (const std::string_view extension : extensions_of(role)) extensions.push_back(extension);
    return name_filter(title, extensions);
}

void choose_file_to_read(QWidget& parent, const QString& title, const std::filesystem::path& folder,
                         const QStringList& filters, const FileChosen& chosen) {
    QFileDialog* dialog = make_dialog(parent, title, folder, filters + QStringList{"All files (*)"}, chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void choose_file_to_write(QWidget& parent, const QString& title, const std::filesystem::path& suggestion,
                          const FileChosen& chosen) {
    const std::string extension = suggestion.extension();
    const QString filter =
        name_filter(shown_text(extension) + " files", std::vector<std::string_view>{extension});
    QFileDialog* dialog = make_dialog(parent, title, suggestion.parent_path(), {filter}, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(shown_text(extension));
    dialog->selectFile(from_path(suggestion.filename()));
    dialog->open();
}

} // namespace raystack::gui
