#include "files/recovery_file.h"

#include "format/scene_text.h"
#include "style/text.h"
#include "support/error.h"
#include "support/file.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>

namespace raystack::gui {
namespace {

constexpr std::string_view opening = "// Autosave of ";

} // namespace

std::shared_ptr<QLockFile> lock_for(const std::filesystem::path& file) {
    auto lock = std::make_shared<QLockFile>(from_path(file) + ".lock");
    lock->setStaleLockTime(0); // only its process's end makes it stale
    return lock;
}

void write_recovery_file(const RecoveryFile& recovery, const Scene& scene, QLockFile& lock) {
    const std::filesystem::path folder = recovery.file.parent_path();
    if (!QDir().mkpath(from_path(folder)) || !(lock.isLocked() || lock.tryLock()))
        throw InputError("cannot write in this folder", folder);
    const QJsonObject note{{"file", from_path(recovery.original)}, {"sha1", QString(recovery.fingerprint)}};
    write_file(recovery.file, std::string(opening) +
                                  QJsonDocument(note).toJson(QJsonDocument::Compact).toStdString() + "\n" +
                                  format_scene(scene, recovery.file));
}

std::vector<RecoveryFile> abandoned_in(const std::filesystem::path& folder) {
    std::vector<RecoveryFile> found;
    for (const QFileInfo& info :
         QDir(from_path(folder)).entryInfoList({"*.rscene"}, QDir::Files, QDir::Time)) {
        const std::filesystem::path path = to_path(info.filePath());
        QFile file(info.filePath());
        if (!lock_for(path)->tryLock() || !file.open(QFile::ReadOnly)) continue;
        const QJsonObject note = QJsonDocument::fromJson(file.readLine().mid(std::ssize(opening))).object();
        found.push_back({path, to_path(note["file"].toString()), note["sha1"].toString().toLatin1(),
                         info.lastModified()});
    }
    return found;
}

} // namespace raystack::gui
