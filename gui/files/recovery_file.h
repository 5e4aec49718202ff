// An autosave is a .rscene whose first line, a comment, says which file it stands for. Beside it is a lock,
// which its editor holds.
#pragma once

#include "files/fingerprint.h"
#include "scene/scene.h"

#include <QDateTime>

class QLockFile;

namespace raystack::gui {

struct RecoveryFile {
    std::filesystem::path file;
    std::filesystem::path original; ///< empty for a scene that was never saved
    Fingerprint fingerprint;        ///< of the original, when it was read
    QDateTime written;
};

/// Not yet locked.
std::shared_ptr<QLockFile> lock_for(const std::filesystem::path& file);

/// Takes the lock first, unless it is held already. Throws InputError.
void write_recovery_file(const RecoveryFile& recovery, const Scene& scene, QLockFile& lock);

/// Those whose editor is gone, newest first.
std::vector<RecoveryFile> abandoned_in(const std::filesystem::path& folder);

} // namespace raystack::gui
