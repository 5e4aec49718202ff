#include "screenshots/shot_dialog.h"

#include "fields/controls.h"
#include "files/file_dialogs.h"
#include "screenshots/shot_saver.h"
#include "style/label.h"
#include "style/text.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>

namespace raystack::gui {
namespace {

struct Format {
    QString title;
    std::vector<std::string_view> extensions;
};

std::vector<Format> formats_for(ShotKind kind) {
    if (kind == ShotKind::Plot) return {{"PNG", {".png"}}, {"PDF, as vectors", {".pdf"}}};
    std::vector<Format> formats{{"PNG", {".png"}}, {"JPEG", {".jpg", ".jpeg"}}};
    if (kind == ShotKind::Render)
        formats.insert(formats.end(),
                       {{"OpenEXR, raw linear values", {".exr"}}, {"PFM, raw linear values", {".pfm"}}});
    return formats;
}

} // namespace

ShotDialog::ShotDialog(QWidget& parent, const QString& title, const std::string& name, ShotKind kind,
                       bool has_scene, ShotSaver& saver)
    : QFileDialog(&parent, title), saver_(saver), has_scene_(has_scene),
      include_(new QCheckBox("Include the sc&ene, its settings and the picked pixel")),
      note_(new Label("screenshot.note", Tone::Dim)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setOptions(DontUseNativeDialog | HideNameFilterDetails);
    setAcceptMode(AcceptSave);
    QStringList filters;
    for (const Format& format : formats_for(kind)) {
        filters << name_filter(format.title, format.extensions);
        for (const std::string_view extension : format.extensions)
            suffixes_ << shown_text(extension.substr(1));
    }
    setNameFilters(filters);
    setDefaultSuffix("png");
    setDirectory(from_path(saver.folder()));
    selectFile(from_path(name + ".png"));

    include_->setObjectName("screenshot.include_scene");
    include_->setFocusPolicy(Qt::TabFocus); // a click leaves the keys with the name
    include_->setChecked(saver.includes_scene());
    note_->setWordWrap(true);
    note_->setAlignment(Qt::AlignTop);
    note_->setMinimumHeight(2 * fontMetrics().lineSpacing() + 2);
    connect(this, &QFileDialog::filterSelected, this, [this, kind](const QString& filter) {
        for (const Format& format : formats_for(kind))
            if (filter.startsWith(format.title)) setDefaultSuffix(shown_text(format.extensions.front()));
        follow_name();
    });
    if (const auto* field = findChild<QLineEdit*>("fileNameEdit"))
        connect(field, &QLineEdit::textChanged, this, &ShotDialog::follow_name);
}

void ShotDialog::add_row(const QString& label, QWidget* field) {
    auto* grid = static_cast<QGridLayout*>(layout());
    const int row = grid->rowCount();
    if (!label.isEmpty()) {
        auto* title = new QLabel(label);
        title->setBuddy(field);
        grid->addWidget(title, row, 0);
    }
    grid->addWidget(field, row, 1, 1, -1);
}

void ShotDialog::ask(const std::function<void(const std::filesystem::path&)>& chosen) {
    add_row({}, include_);
    add_row({}, note_);
    follow_name();
    connect(this, &QFileDialog::fileSelected, this, [this, chosen](const QString& name) {
        saver_.set_includes_scene(include_->isChecked());
        chosen(to_path(name));
    });
    open();
}

void ShotDialog::accept() {
    if (suffixes_.contains(suffix()) || QFileInfo(selectedFiles().value(0)).isDir())
        return QFileDialog::accept();
    note_->setText("The name must end in ." + suffixes_.join(" or .") + ".");
    note_->set_tone(Tone::Bad);
}

QString ShotDialog::suffix() const {
    const QString typed = QFileInfo(selectedFiles().value(0)).suffix().toLower();
    return typed.isEmpty() ? defaultSuffix() : typed;
}

void ShotDialog::follow_name() {
    QString why_not;
    if (suffix() != "png") why_not = "Only a PNG can carry the scene.";
    if (!has_scene_) why_not = "No scene is open, so this picture carries none.";
    explain(*include_, "Remembered, and obeyed by the numbered screenshots too.", why_not);
    note_->set_tone(Tone::Dim);
    note_->setText(
        !why_not.isEmpty()
            ? why_not
            : "Opening or dropping the PNG then restores them. Whoever gets it can read the scene's names "
              "and the full paths of its models and images, but not those files.");
}

} // namespace raystack::gui
