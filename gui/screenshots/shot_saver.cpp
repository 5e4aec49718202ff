#include "screenshots/shot_saver.h"

#include "files/file_role.h"
#include "model/session.h"
#include "screenshots/numbered_file.h"
#include "style/text.h"
#include "support/file.h"

#include <QDir>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace raystack::gui {
namespace {

namespace fs = std::filesystem;

constexpr const char* folder_key = "screenshots/folder";
constexpr const char* scene_key = "screenshots/include_scene";

bool is_suitable(const fs::path& folder, const fs::path& examples) {
    std::error_code ignored;
    for (fs::path above = fs::weakly_canonical(folder, ignored); above.has_filename();
         above = above.parent_path())
        if (fs::equivalent(above, examples, ignored)) return false;
    return fs::is_directory(folder, ignored);
}

fs::path folder_to_use(const fs::path& last, const fs::path& examples) {
    for (const fs::path& folder :
         {last, to_path(QStandardPaths::writableLocation(QStandardPaths::PicturesLocation))})
        if (is_suitable(folder, examples)) return folder;
    return to_path(QDir::homePath());
}

} // namespace

ShotSaver::ShotSaver(Session& session, fs::path examples)
    : session_(session), examples_(std::move(examples)),
      folder_(folder_to_use(to_path(QSettings().value(folder_key).toString()), examples_)),
      includes_scene_(QSettings().value(scene_key, true).toBool()) {}

void ShotSaver::set_includes_scene(bool includes) {
    if (std::exchange(includes_scene_, includes) != includes) remember(scene_key, includes);
}

std::string ShotSaver::stem() const {
    const fs::path& path = session_.document().path();
    QString name = from_path(path.stem());
    if (role_of(path) == FileRole::Screenshot) name.remove(QRegularExpression(R"(-\d{4}$)"));
    return name.isEmpty() ? "untitled" : to_path(name).string();
}

void ShotSaver::save(Shot shot, const fs::path& path) {
    if (!includes_scene_) shot.subject.reset();
    run([shot, path] {
        write_file(path, encode_shot(shot, path));
        return path;
    });
}

void ShotSaver::save_numbered(Shot shot, const std::string& name) {
    if (!includes_scene_) shot.subject.reset();
    run([shot, name, last = folder_, examples = examples_] {
        const fs::path pattern = folder_to_use(last, examples) / (name + ".png");
        return write_numbered_file(pattern, encode_shot(shot, pattern));
    });
}

void ShotSaver::run(const std::function<fs::path()>& write) {
    errands_.run(
        [this, write, examples = examples_] {
            const fs::path path = write();
            const fs::path folder = fs::absolute(path).parent_path();
            return [this, path, folder, suitable = is_suitable(folder, examples)] {
                if (suitable && std::exchange(folder_, folder) != folder)
                    remember(folder_key, from_path(folder));
                emit session_.saved(path);
            };
        },
        [this](const Failure& failure) { emit session_.failed(failure); });
}

void ShotSaver::remember(const QString& key, const QVariant& value) {
    if (!uses_settings_) return;
    errands_.run([key, value] {
        QSettings().setValue(key, value);
        return Errands::Sequel();
    });
}

} // namespace raystack::gui
