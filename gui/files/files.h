#pragma once

#include "files/asset_loader.h"
#include "files/autosave.h"
#include "files/file_watch.h"
#include "files/importer.h"
#include "files/opener.h"
#include "files/recent_files.h"
#include "files/saver.h"

namespace raystack::gui {

/// All that ties a session's document to the disk, without widgets.
struct Files {
    Files(Session& session, const std::filesystem::path& worker_program);

    /// Until this is called, nothing of the user's is read or written but the files that they name.
    void use_settings();

    Errands disk; ///< one queue, so that a look at a file never overtakes a save
    FileWatch watch;
    RecentFiles recent;
    Autosave autosave;
    AssetLoader assets;
    Opener opener;
    Saver saver;
    Importer importer;
};

} // namespace raystack::gui
