#include "files/file_drops.h"

#include "edit/parameter_edits.h"
#include "files/file_commands.h"
#include "files/file_names.h"
#include "files/files.h"
#include "files/question.h"
#include "kernel/kernel_commands.h"
#include "model/session.h"
#include "program/program_menu.h"
#include "program/remembered_programs.h"
#include "style/text.h"

#include <QDropEvent>
#include <QMimeData>
#include <QUrl>

namespace raystack::gui {
namespace {

using Paths = std::vector<std::filesystem::path>;

Paths local_files(const QMimeData& data) {
    Paths files;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile()) files.push_back(to_path(url.toLocalFile()));
    return files;
}

class DropFilter : public QObject {
public:
    explicit DropFilter(FileCommands& commands)
        : QObject(&commands), commands_(commands), session_(commands.session()) {}

    bool eventFilter(QObject* /*window*/, QEvent* event) override {
        const QEvent::Type type = event->type();
        if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) return false;
        auto* drop = static_cast<QDropEvent*>(event);
        const Paths files = local_files(*drop->mimeData());
        if (files.empty()) return false;
        drop->setDropAction(Qt::CopyAction); // after a move, the sender would delete the file
        drop->accept();
        if (type == QEvent::Drop) QTimer::singleShot(0, this, [this, files] { take(files); });
        return true;
    }

private:
    void take(const Paths& files) {
        const auto is_model = [](const auto& file) { return role_of(file) == FileRole::Model; };
        if (session_.document().scene() && std::ranges::all_of(files, is_model))
            offer_import(files);
        else if (files.size() > 1)
            emit session_.warned(
                "Drop one file at a time. Only models can be dropped together, into an open scene.");
        else if (role_of(files.front()) == FileRole::Sky)
            use_as_environment(files.front());
        else if (const ProgramSpec program = spec_for_program(files.front()); program.is_source())
            use_if_kernel(session_, files.front(), [this, program] { ask_to_debug(commands_, &program); });
        else
            commands_.open(files.front());
    }

    void offer_import(const Paths& models) {
        std::vector<Answer> answers{{"import", "&Import", QMessageBox::AcceptRole, [this, models] {
                                         for (const auto& model : models)
                                             session_.files().importer.import(model);
                                     }}};
        const bool single = models.size() == 1;
        if (single)
            answers.push_back({"open", "&Open", QMessageBox::AcceptRole,
                               [this, models] { commands_.open(models.front()); }});
        ask(commands_.window(), "Dropped Model",
            QString("Import %1 into %2%3?")
                .arg(single ? name_of_file(models.front()) : counted(models.size(), "model"),
                     document_name(session_.document()), single ? ", or open it by itself" : ""),
            answers);
    }

    void use_as_environment(const std::filesystem::path& image) {
        if (!session_.document().scene()) {
            emit session_.warned("Open a scene first, to light it with " + name_of_file(image) + ".");
            return;
        }
        session_.document().edit("Light with " + name_of_file(image), [&](Scene& scene) {
            edit_parameter(scene, {}, parameter<Environment>("file"), image);
        });
    }

    FileCommands& commands_;
    Session& session_;
};

} // namespace

void accept_file_drops(FileCommands& commands) {
    commands.window().setAcceptDrops(true);
    commands.window().installEventFilter(new DropFilter(commands));
}

} // namespace raystack::gui
