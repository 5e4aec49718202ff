#pragma once

#include "screenshots/background_link.h"
#include "screenshots/shot.h"
#include "worker/threaded.h"

namespace raystack::gui {

class ShotSaver;

/// Renders the session's scene to a file at another size and sample count, one at a time, while editing goes
/// on. A failure is reported through the session.
class BackgroundRender : public QObject {
    Q_OBJECT
public:
    struct Progress {
        std::filesystem::path destination;
        int total_samples = 0;
        int samples = 0;
        qint64 worker_id = 0; ///< once it has started
    };

    BackgroundRender(Session& session, ShotSaver& saver);

    /// Says on standard error if that loses a render.
    ~BackgroundRender() override;

    /// Of the scene as it is shown now, which must exist, on the device that is chosen now.
    void start(QSize size, int samples, const std::filesystem::path& destination);
    void cancel();

    /// Nothing while it is idle.
    const std::optional<Progress>& progress() const { return progress_; }

Q_SIGNALS:
    void changed();

private:
    void finish(const Picture& picture);
    void end();

    Session& session_;
    ShotSaver& saver_;
    Threaded<BackgroundLink> link_;
    int request_ = 0;
    std::optional<Progress> progress_;
    std::optional<ShotSubject> subject_; ///< if the file is to carry it
};

} // namespace raystack::gui
