#pragma once

#include "worker/file_access.h"
#include "worker/threaded.h"

#include <QElapsedTimer>

namespace raystack::gui {

/// The UI thread's side of a `FileAccess`: one job at a time, how far it has come, and its end.
class Reading : public QObject {
    Q_OBJECT
public:
    using Done = std::function<void(Loaded&)>;
    using Failed = std::function<void(const Failure&)>;

    explicit Reading(const std::filesystem::path& worker_program);

    /// Takes the place of a job that is under way, which then has no answer.
    void start(const ReadJob& job, const Done& done, const Failed& failed);

    /// Ends the job and its process, with no answer.
    void cancel();

    /// What is being read: nothing when idle, and an empty path for a scene's assets alone.
    const std::optional<std::filesystem::path>& file() const { return file_; }
    const QString& stage() const { return stage_; }
    qint64 seconds() const { return clock_.elapsed() / 1000; }

Q_SIGNALS:
    void changed();
    void cancelled();

private:
    void end();

    Threaded<FileAccess> access_;
    int request_ = 0;
    std::optional<std::filesystem::path> file_;
    QString stage_;
    QElapsedTimer clock_;
    Done done_;
    Failed failed_;
};

} // namespace raystack::gui
