#include "kernel/kernel_commands.h"

#include "files/file_commands.h"
#include "files/files.h"
#include "format/kernel_file.h"
#include "model/session.h"
#include "style/text.h"
#include "support/file.h"

#include <QInputDialog>
#include <QLineEdit>
#include <QPointer>

#include <algorithm>

namespace raystack::gui {
namespace {

void use_in_some_scene(Session& session, const std::filesystem::path& file) {
    if (session.document().scene()) return session.kernel().use(file);
    Opener& opener = session.files().opener;
    opener.open(opener.examples() / "hall.rscene", {}, [&session, file](const Failure& failure) {
        if (!failure) session.kernel().use(file);
    });
}

} // namespace

void ask_for_kernel(Session& session, QWidget& window) {
    const SharedScene& scene = session.document().scene();
    std::filesystem::path near = scene ? scene->kernel.file : "";
    if (near.empty() && !session.files().opener.bundled()) near = session.document().path();
    choose_file_to_read(window, "Choose Kernel", near.empty() ? "." : near.parent_path(), {"Kernels (*.cu)"},
                        [&session](const std::filesystem::path& file) { use_in_some_scene(session, file); });
}

void ask_for_new_kernel(FileCommands& commands, std::string_view name) {
    Session& session = commands.session();
    const auto create = [&session, text = kernel_template(name)](const std::filesystem::path& file) {
        session.files().disk.run(
            [&session, text, file] {
                write_file(file, text);
                return [&session, file] {
                    use_in_some_scene(session, file);
                    session.text_editor().open(file, 1);
                };
            },
            [&session](const Failure& failure) { emit session.failed(failure); });
    };
    commands.ask_to_write("New Kernel", "my_" + std::string(name) + ".cu", create);
}

void use_if_kernel(Session& session, const std::filesystem::path& file,
                   const std::function<void()>& otherwise) {
    if (extension_of(file) != ".cu") return otherwise();
    session.files().disk.run([&session, file, otherwise]() -> Errands::Sequel {
        if (!is_kernel_file(file)) return otherwise;
        return [&session, file] { use_in_some_scene(session, file); };
    });
}

void edit_kernel(Session& session) {
    const SourceAsset& sources = session.kernel().sources();
    if (const std::optional<BuildReport>& report = session.render().build().report(); report && sources) {
        for (const Diagnostic& found : report->diagnostics)
            if (found.is_error && std::ranges::count(sources->data.files, found.file, &SourceFile::path) > 0)
                return session.text_editor().open(found.file, found.line);
    }
    session.text_editor().open(session.kernel().file(), 1);
}

QString why_kernel_cannot_be_edited(Session& session) {
    if (session.kernel().file().empty()) return "Choose a kernel, or make a new one, first.";
    return session.kernel().packed() ? "This kernel is packed in the capture, and is no file of yours." : "";
}

void ask_for_editor_command(Session& session, QWidget& window) {
    auto* dialog = new QInputDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Text Editor");
    dialog->setLabelText("The command that opens {file} at {line}, such as: code --goto {file}:{line}\n"
                         "No shell reads it. Double quotes join words. Leave it empty for the default.");
    dialog->setTextValue(TextEditor::command());
    QObject::connect(dialog, &QInputDialog::textValueSelected, &TextEditor::set_command);
    dialog->open();
    session.files().disk.run([line = QPointer(dialog->findChild<QLineEdit*>())] {
        return [line, command = default_editor_command()] {
            if (line) line->setPlaceholderText(command);
        };
    });
}

} // namespace raystack::gui
