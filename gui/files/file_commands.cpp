#include "files/file_commands.h"

#include "files/file_names.h"
#include "files/files.h"
#include "files/question.h"
#include "files/relink_dialog.h"
#include "kernel/kernel_commands.h"
#include "model/session.h"
#include "program/remembered_programs.h"
#include "style/text.h"

#include <QLineEdit>

#include <utility>

namespace raystack::gui {
namespace {

namespace fs = std::filesystem;

/// A value that is still being typed reaches the document when its field loses the focus.
void finish_typing(const QWidget& window) {
    if (auto* field = qobject_cast<QLineEdit*>(window.focusWidget())) field->clearFocus();
}

} // namespace

FileCommands::FileCommands(Session& session, QWidget& window)
    : QObject(&window), session_(session), files_(session.files()), window_(window) {
    files_.opener.set_guard([this](const Next& next) { secure_changes(next); });
    connect(&session.document(), &Document::standing_changed, this, &FileCommands::follow_document);
    connect(&session, &Session::opened, this, [this] {
        const fs::path& path = session_.document().path();
        if (!path.empty() && !files_.opener.bundled()) folder_ = path.parent_path();
    });
    follow_document();
}

FileCommands::~FileCommands() {
    files_.opener.set_guard({});
}

void FileCommands::secure_changes(const Next& next) {
    finish_typing(window_);
    const Next again = [this, next] { secure_changes(next); };
    if (files_.saver.busy()) return files_.disk.after(again);
    if (!session_.document().modified()) return next();
    ask(window_, "Unsaved Changes", "Save the changes to " + document_name(session_.document()) + "?",
        {{"save", "&Save", QMessageBox::AcceptRole, [this, again] { save(again); }},
         {"discard", "&Discard", QMessageBox::DestructiveRole, next}});
}

bool FileCommands::may_close() {
    finish_typing(window_);
    if (std::exchange(closing_, false) || !(session_.document().modified() || files_.saver.busy())) {
        files_.autosave.stop();
        return true;
    }
    secure_changes([this] {
        closing_ = true;
        window_.close();
    });
    return false;
}

void FileCommands::start_new() {
    secure_changes([this] { files_.opener.start_new(); });
}

void FileCommands::open(const fs::path& file) {
    use_if_kernel(session_, file, [this, file] {
        secure_changes([this, file] {
            const ProgramSpec program = spec_for_program(file);
            program.is_source() ? session_.debug(program) : files_.opener.open(file);
        });
    });
}

void FileCommands::open_recent(const fs::path& file) {
    files_.disk.run([this, file]() -> Errands::Sequel {
        if (std::error_code error; fs::exists(file, error) || error) return [this, file] { open(file); };
        return [this, file] {
            files_.recent.remove(file);
            emit session_.warned(from_path(file) +
                                 " has been moved or deleted, and is now off the list of recent files.");
        };
    });
}

void FileCommands::recover(const RecoveryFile& recovery) {
    secure_changes([this, recovery] { files_.opener.recover(recovery); });
}

void FileCommands::revert() {
    secure_changes([this] { files_.opener.reload(Opener::Assets::ReadAgain); });
}

void FileCommands::ask_to_open() {
    using enum FileRole;
    choose_file_to_read(
        window_, "Open", folder_,
        {name_filter("Scenes, models, captures and screenshots", {Scene, Model, Capture, Screenshot}),
         name_filter("Scenes", {Scene}), name_filter("Models", {Model}), name_filter("Captures", {Capture}),
         name_filter("Screenshots", {Screenshot}), "Kernels, and programs to debug (*.cu *.cpp *.cc *.cxx)"},
        remembering_folder([this](const fs::path& file) { open(file); }));
}

void FileCommands::ask_to_import() {
    choose_file_to_read(window_, "Import", folder_,
                        {name_filter("Models and scenes", {FileRole::Model, FileRole::Scene})},
                        remembering_folder([this](const fs::path& file) { files_.importer.import(file); }));
}

void FileCommands::ask_to_relink() {
    (new RelinkDialog(files_.assets, folder_, window_))->open();
}

void FileCommands::save(const Next& next) {
    finish_typing(window_);
    // Until an earlier save has ended, neither the path nor what the file should hold is known.
    if (files_.saver.busy()) return files_.disk.after([this, next] { save(next); });
    if (files_.saver.needs_name()) return save_as(next);
    save_to(session_.document().path(), Saver::Stranger::Refuse, next);
}

void FileCommands::save_as(const Next& next) {
    finish_typing(window_);
    const fs::path& path = session_.document().path();
    fs::path suggestion = path.empty() ? "untitled" : path.filename();
    suggestion.replace_extension(".rscene");
    const fs::path folder = files_.saver.needs_name() ? folder_ : path.parent_path();
    choose_file_to_write(
        window_, "Save As", folder / suggestion, remembering_folder([this, next](fs::path file) {
            // The dialog has asked about replacing the name as it was typed, and no other.
            const bool as_typed = role_of(file) == FileRole::Scene;
            if (!as_typed) file += ".rscene";
            save_to(file, as_typed ? Saver::Stranger::Replace : Saver::Stranger::Refuse, next);
        }));
}

void FileCommands::ask_to_write(const QString& title, const fs::path& name, const FileChosen& chosen) {
    choose_file_to_write(window_, title, folder_ / name, remembering_folder(chosen));
}

void FileCommands::save_to(const fs::path& path, Saver::Stranger stranger, const Next& next) {
    if (!session_.document().scene()) return;
    files_.saver.save(path, stranger, [this, path, next](Saver::Result result) {
        if (result == Saver::Result::Saved && next) next();
        if (result != Saver::Result::Refused) return;
        const QString trouble =
            path == session_.document().path()
                ? " has changed on disk since it was read.\nReplacing it keeps that version as a backup."
                : " exists already.";
        ask(window_, "Replace File", name_of_file(path) + trouble,
            {{"replace", "&Replace", QMessageBox::DestructiveRole,
              [this, path, next] { save_to(path, Saver::Stranger::Replace, next); }},
             {"save_as", "Save &As…", QMessageBox::AcceptRole, [this, next] { save_as(next); }}});
    });
}

FileChosen FileCommands::remembering_folder(const FileChosen& chosen) {
    return [this, chosen](const fs::path& file) {
        folder_ = file.parent_path();
        chosen(file);
    };
}

void FileCommands::follow_document() {
    // Qt shows a lone [*] as the mark of unsaved changes, and a pair as one plain [*].
    const QString name = document_name(session_.document()).replace("[*]", "[*][*]");
    window_.setWindowTitle(name.isEmpty() ? "RayStack[*]" : name + "[*] – RayStack");
    window_.setWindowModified(session_.document().modified());
}

} // namespace raystack::gui
