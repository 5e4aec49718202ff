#pragma once

#include "protocol/scene_transfer.h"
#include "worker/analysed_capture.h"
#include "worker/failure.h"
#include "worker/worker_command.h"

#include <QObject>

#include <functional>

namespace raystack::gui {

class WorkerProcess;

/// Changes a scene that was just read, as the command line's flags do. May throw InputError.
using SceneAdjustment = std::function<void(Scene&)>;

/// Makes the bytes of a file.
using Encoder = std::function<std::string()>;

bool is_capture_file(const std::filesystem::path& path);

/// Reads and writes files off the UI thread. Scenes and models are read by a worker that is started for the
/// purpose, so a file that crashes an importer costs only that process.
class FileAccess : public QObject {
    Q_OBJECT
public:
    explicit FileAccess(std::filesystem::path worker_program) : command_{std::move(worker_program), "cpu"} {}

    /// Abandons any file that is still being opened. `request` is echoed in the answer.
    void open(int request, const std::filesystem::path& path, const SceneAdjustment& adjust);
    void save(const std::filesystem::path& path, const Encoder& encode);

Q_SIGNALS:
    void scene_opened(int request, const raystack::Scene& scene, const std::vector<std::string>& warnings);
    void capture_opened(int request, const raystack::gui::SharedCapture& capture);
    void open_failed(int request, const raystack::gui::Failure& failure);
    void saved(const std::filesystem::path& path);
    void save_failed(const raystack::gui::Failure& failure);

private:
    void start_import();
    void receive(const protocol::Message& message);
    void fail(const Failure& failure);
    void drop_worker();

    WorkerCommand command_;
    WorkerProcess* worker_ = nullptr;
    int request_ = 0;
    std::filesystem::path path_;
    SceneAdjustment adjust_;
    std::optional<protocol::SceneReceiver> receiver_;
    Scene scene_;
};

} // namespace raystack::gui
