#include "files/importer.h"

#include "edit/import.h"
#include "files/file_names.h"
#include "files/files.h"
#include "model/session.h"
#include "scene/identical.h"
#include "style/text.h"
#include "support/error.h"

#include <utility>

namespace raystack::gui {

Importer::Importer(Session& session, const std::filesystem::path& worker_program)
    : session_(session), reading_(worker_program) {
    constexpr int between_tries_ms = 100;
    drag_timer_.setInterval(between_tries_ms);
    drag_timer_.setSingleShot(true);
    connect(&drag_timer_, &QTimer::timeout, this, &Importer::merge);
    connect(&reading_, &Reading::cancelled, this, &Importer::drop_all);
    connect(&session.document(), &Document::replaced, this, [this] {
        reading_.cancel();
        drop_all();
    });
}

void Importer::import(const std::filesystem::path& file) {
    files_.push_back(file);
    if (files_.size() == 1) read_next();
}

void Importer::read_next() {
    if (files_.empty()) return;
    const auto check = [file = files_.front()](const Loaded& loaded) {
        if (loaded.scene.nodes.empty()) throw InputError("it holds no objects to import", file);
    };
    reading_.start(
        {files_.front(), nullptr, check},
        [this](Loaded& loaded) {
            loaded_ = std::move(loaded);
            merge();
        },
        [this](const Failure& failure) {
            emit session_.failed(failure);
            files_.pop_front();
            read_next();
        });
}

void Importer::merge() {
    Document& document = session_.document();
    if (document.previewing()) return drag_timer_.start();

    Loaded loaded = *std::exchange(loaded_, {});
    const std::filesystem::path file = files_.front();
    const QString name = name_of_file(file);
    const QString objects = counted(loaded.scene.nodes.size(), "object");
    const Scene& present = *document.scene();
    if (role_of(file) == FileRole::Scene) {
        if (loaded.scene.settings != present.settings)
            loaded.warnings.emplace_back("its render settings are left out");
        if (!identical(loaded.scene.environment, present.environment))
            loaded.warnings.emplace_back("its environment is left out");
    }
    session_.files().assets.note_failures(loaded.scene, loaded.unreadable);

    const Document::State before = document.state();
    Imported imported;
    document.add("Import " + name, [&](Scene& scene) {
        imported = import_scene(scene, std::move(loaded.scene), name.toStdString());
        return std::vector{imported.group};
    });
    if (document.state() != before) emit session_.noted("Imported " + objects + " from " + from_path(file));
    for (const std::vector<std::string>* list : {&loaded.warnings, &imported.omissions})
        for (const std::string& line : *list)
            emit session_.warned("Importing " + name + ": " + QString::fromStdString(line));
    files_.pop_front();
    read_next();
}

void Importer::drop_all() {
    drag_timer_.stop();
    loaded_.reset();
    for (const std::filesystem::path& file : std::exchange(files_, {}))
        emit session_.noted("Cancelled the import of " + name_of_file(file));
}

} // namespace raystack::gui
