#include "program/program_dialog.h"

#include "files/file_dialogs.h"
#include "program/remembered_programs.h"
#include "style/label.h"
#include "style/text.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace raystack::gui {
namespace {

std::filesystem::path typed_path(const QLineEdit& field) {
    QString text = field.text().trimmed();
    if (text.startsWith("~/")) text.replace(0, 1, QDir::homePath());
    return text.isEmpty() ? std::filesystem::path()
                          : to_path(QDir::cleanPath(QDir::current().absoluteFilePath(text)));
}

QLineEdit* program_field(const char* id, const char* placeholder, const char* help) {
    auto* field = new QLineEdit;
    field->setObjectName(id);
    field->setPlaceholderText(placeholder);
    field->setToolTip(help);
    return field;
}

QLayout* with_browse_button(QLineEdit* field, const std::function<void()>& browse) {
    auto* button = new QPushButton("Browse…");
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, field, browse);
    auto* row = new QHBoxLayout;
    row->addWidget(field, 1);
    row->addWidget(button);
    return row;
}

} // namespace

ProgramDialog::ProgramDialog(QWidget& parent, const ProgramSpec* current)
    : QDialog(&parent), current_(current != nullptr ? *current : ProgramSpec{}),
      target_(program_field("program_target", "A .cu file, or a program built with <raystack/probe.h>",
                            "A source file is built for you, for the GPU or its emulation")),
      arguments_(
          program_field("program_arguments", "", "Separated by spaces; double quotes keep one together")),
      folder_(program_field("program_folder", "The program's own", "Where it is built and run")),
      environment_(new QPlainTextEdit), build_(program_field("program_build", "Optional, such as make",
                                                             "Run by the shell, once before each Rerun")),
      flags_(program_field("program_flags", "For a source file, such as -DFIXED -I../include",
                           "Given to the compiler last")),
      shapes_(new QCheckBox("Repeat launches in other shapes and orders")),
      sends_folder_(new QCheckBox("On a server, send the whole folder")),
      objection_(new Label("program_objection", Tone::Bad)) {
    setWindowTitle("Debug Program");
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(640);
    environment_->setObjectName("program_environment");
    environment_->setPlaceholderText("NAME=VALUE, one on each line");
    environment_->setTabChangesFocus(true);
    environment_->setFixedHeight(4 * fontMetrics().height());
    shapes_->setToolTip("Finds the Tracked arrays whose values depend on how a kernel is launched");
    sends_folder_->setToolTip(
        "For data files. Otherwise only the sources, what they include and files among the "
        "arguments go. With a build command the folder always goes.");
    objection_->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("&Run", QDialogButtonBox::AcceptRole)->setDefault(true);

    auto* form = new QFormLayout(this);
    form->setLabelAlignment(Qt::AlignRight | Qt::AlignVCenter);
    form->addRow("Program", with_browse_button(target_, [this] {
                     choose_file_to_read(
                         *this, "Program", typed_path(*target_).parent_path(), {},
                         [this](const std::filesystem::path& file) { target_->setText(from_path(file)); });
                 }));
    form->addRow("Arguments", arguments_);
    form->addRow("Folder", with_browse_button(folder_, [this] {
                     auto* dialog = new QFileDialog(this, "Folder", from_path(spec().folder));
                     dialog->setAttribute(Qt::WA_DeleteOnClose);
                     dialog->setFileMode(QFileDialog::Directory);
                     connect(dialog, &QFileDialog::fileSelected, folder_, &QLineEdit::setText);
                     dialog->open();
                 }));
    form->addRow("Environment", environment_);
    form->addRow("Build command", build_);
    form->addRow("Compiler flags", flags_);
    form->addRow("", shapes_);
    form->addRow("", sends_folder_);
    form->addRow(objection_);
    form->addRow(buttons);

    connect(target_, &QLineEdit::textChanged, this, &ProgramDialog::follow_target);
    connect(buttons, &QDialogButtonBox::accepted, this, &ProgramDialog::submit);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    const std::vector<ProgramSpec> known = remembered_programs();
    target_->setText(from_path(current != nullptr || known.empty() ? current_.target : known.front().target));
    if (current != nullptr) fill(*current);
    target_->selectAll();
    target_->setFocus();
}

void ProgramDialog::fill(const ProgramSpec& spec) {
    arguments_->setText(spec.arguments);
    folder_->setText(spec.folder == spec.target.parent_path() ? "" : from_path(spec.folder));
    environment_->setPlainText(spec.environment);
    build_->setText(spec.build);
    flags_->setText(spec.flags);
    shapes_->setChecked(spec.shapes);
    sends_folder_->setChecked(spec.sends_folder);
}

ProgramSpec ProgramDialog::spec() const {
    ProgramSpec spec = typed_path(*target_) == current_.target ? current_ : ProgramSpec{typed_path(*target_)};
    spec.arguments = arguments_->text();
    spec.folder = typed_path(*folder_).empty() ? spec.target.parent_path() : typed_path(*folder_);
    spec.environment = environment_->toPlainText();
    spec.build = build_->text();
    spec.flags = flags_->text();
    spec.shapes = shapes_->isChecked();
    spec.sends_folder = sends_folder_->isChecked();
    return spec;
}

void ProgramDialog::follow_target() {
    const ProgramSpec typed = spec();
    flags_->setEnabled(typed.is_source());
    objection_->clear();
    for (const ProgramSpec& known : remembered_programs())
        if (known.target == typed.target) fill(known);
}

void ProgramDialog::submit() {
    const ProgramSpec typed = spec();
    objection_->setText(typed.objection());
    if (!objection_->text().isEmpty()) return;
    remember_program(typed);
    accept();
    emit chosen(typed);
}

} // namespace raystack::gui
