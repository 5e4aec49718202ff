#pragma once

#include "edit/asset_library.h"
#include "edit/delta.h"
#include "files/errands.h"
#include "files/reading.h"

#include <QTimer>

namespace raystack::gui {

class Session;

/// Fills in the assets that the document lacks, and keeps the list of files that gave none. A source that
/// failed is not read again while it stays in the scene, unless `retry` asks.
class AssetLoader : public QObject {
    Q_OBJECT
public:
    AssetLoader(Session& session, const std::filesystem::path& worker_program);

    Reading& reading() { return reading_; }

    /// One entry for each file, by path.
    const std::vector<UnreadableFile>& missing() const { return missing_; }

    /// Of a scene that was just read, and is or will be in the document. Its warnings have been given.
    void note_failures(const Scene& scene, const std::vector<UnreadableFile>& unreadable);

    void retry();

    /// One step of the history, which also takes in the other missing files that are near `found`.
    void relink(const std::filesystem::path& lost, const std::filesystem::path& found);

Q_SIGNALS:
    void missing_changed();

private:
    void follow(const SceneDelta& delta);
    void review();
    void load(const std::set<AssetSource>& sources);
    void give_up(const std::string& cause);
    void report(const std::string& message);
    void list_missing();

    Session& session_;
    Reading reading_;
    Errands searches_;
    QTimer review_timer_; ///< a document cannot be changed while it announces a change
    AssetLibrary library_;
    std::set<AssetSource> loading_;
    std::map<AssetSource, std::string> causes_; ///< of the sources that failed
    std::set<AssetSource> retrying_;
    std::set<std::string> reported_;
    std::vector<UnreadableFile> missing_;
};

} // namespace raystack::gui
