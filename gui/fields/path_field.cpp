#include "fields/path_field.h"

#include "edit/parameter_edits.h"
#include "fields/controls.h"
#include "files/file_dialogs.h"
#include "style/label.h"
#include "style/text.h"
#include "style/theme.h"

#include <QFileDialog>
#include <QPushButton>

namespace raystack::gui {
namespace {

QString filters_for(FileKind kind) {
    if (kind == FileKind::Source) return "CUDA source (*.cu);;All files (*)";
    QStringList filters;
    if (kind != FileKind::Model) filters << name_filter("Images", image_extensions());
    if (kind != FileKind::Image) filters << name_filter("Models", {FileRole::Model});
    return (filters << "All files (*)").join(";;");
}

} // namespace

void ask_for_file(QWidget* parent, const QString& title, FileKind kind, const std::filesystem::path& near,
                  const std::function<void(const std::filesystem::path&)>& chosen) {
    auto* dialog = new QFileDialog(parent, title, from_path(near.parent_path()), filters_for(kind));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAttribute(Qt::WA_NoMousePropagation);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent,
                     [chosen](const QString& name) { chosen(to_path(name)); });
    dialog->open();
}

PathField::PathField(const Binding& bound) : ValueField(bound), button_(new QPushButton) {
    fit_for_form(*button_, bound.id);
    button_->setIcon(themed_icon("open"));
    add_line(button_);

    auto* warning = new Label(bound.id + ".missing", Tone::Warning);
    warning->setText("Missing");
    QPushButton* relink = text_button(bound.id + ".relink", "Relink…");
    relink->setIcon(themed_icon("link"));
    explain(*relink, "The file is not there, or cannot be read. Choose where it is now.");
    missing_ = side_by_side({warning, relink});
    add_line(missing_);

    for (const QPushButton* button : {button_, relink})
        connect(button, &QPushButton::clicked, this, &PathField::choose);
}

void PathField::interrupt() {
    for (QFileDialog* dialog : findChildren<QFileDialog*>()) dialog->close();
}

void PathField::follow_state() {
    const auto* file = std::get_if<std::filesystem::path>(&state().value);
    if (file == nullptr) return;
    constexpr int padding = 42;
    QString name =
        fontMetrics().elidedText(shown_text(file->filename().string()), Qt::ElideMiddle, width() - padding);
    button_->setText(file->empty() ? "Choose…" : name.replace('&', "&&"));
    explain(*button_, (shown_text(binding().declared.help) + "\n" + shown_text(file->string())).trimmed());
    missing_->setVisible(state().file_missing);
}

void PathField::resizeEvent(QResizeEvent* /*event*/) {
    follow_state();
}

void PathField::choose() {
    const auto& file = std::get<std::filesystem::path>(state().value);
    ask_for_file(this, binding().label(), binding().declared.file_kind,
                 file.empty() || state().file_missing ? binding().document.path() : file,
                 [this](const std::filesystem::path& path) { binding().set(path); });
}

} // namespace raystack::gui
