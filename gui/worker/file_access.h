#pragma once

#include "files/file_role.h"
#include "files/fingerprint.h"
#include "protocol/scene_transfer.h"
#include "worker/analysed_capture.h"
#include "worker/failure.h"
#include "worker/worker_command.h"

#include <QObject>

#include <deque>
#include <functional>
#include <set>

namespace raystack::gui {

class WorkerProcess;

struct Loaded {
    Scene scene;
    SharedCapture capture;      ///< in place of a scene, unless it has one packed
    Fingerprint fingerprint;    ///< of a .rscene's text
    std::optional<Pixel> pixel; ///< that a screenshot had picked
    std::vector<std::string> warnings;
    std::vector<UnreadableFile> unreadable;

    bool has_scene() const { return !capture || !capture->capture.packed_scene.empty(); }
};

struct ReadJob {
    std::filesystem::path file;
    /// Without a file, the scene whose assets are wanted. With one, a scene whose assets need not be read
    /// again.
    SharedScene scene;
    /// Runs last, still off the UI thread. It may throw.
    std::function<void(Loaded&)> finish;
};

/// Reads files off the UI thread. Models and images are decoded by a worker that is started for the purpose,
/// so a file that crashes an importer costs only that process.
class FileAccess : public QObject {
    Q_OBJECT
public:
    explicit FileAccess(std::filesystem::path worker_program) : command_{std::move(worker_program), "cpu"} {}

    /// Abandons any earlier job. `request` is echoed in the answers.
    void read(int request, const ReadJob& job);
    void abandon();

Q_SIGNALS:
    void progressed(int request, const QString& stage);
    void finished(int request, const std::shared_ptr<raystack::gui::Loaded>& loaded);
    void failed(int request, const raystack::gui::Failure& failure);

private:
    using Batch = std::set<std::string>; ///< the files for one worker; "" stands for the built-in shapes

    void attempt(const std::function<void()>& step);
    void start_reading();
    void load_assets_of(Scene scene);
    void load_next_batch();
    void start_worker(const QString& stage);
    void receive(const protocol::Message& message);
    void survive(const std::string& how);
    void finish();
    void drop_worker();

    WorkerCommand command_;
    WorkerProcess* worker_ = nullptr;
    int request_ = 0;
    ReadJob job_;
    std::shared_ptr<Loaded> loaded_;
    std::deque<Batch> batches_; ///< the first is with the worker; none while it imports a model
    std::optional<protocol::SceneReceiver> receiver_;
    Scene received_;
};

} // namespace raystack::gui
