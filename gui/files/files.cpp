#include "files/files.h"

#include "model/session.h"
#include "style/text.h"

#include <QStandardPaths>

namespace raystack::gui {

Files::Files(Session& session, const std::filesystem::path& worker_program)
    : watch(session.document(), disk), recent(disk), autosave(session, disk, watch),
      assets(session, worker_program), opener(session, worker_program), saver(session),
      importer(session, worker_program) {}

void Files::use_settings() {
    recent.use_settings();
    autosave.start(to_path(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) /
                   "autosave");
}

} // namespace raystack::gui
