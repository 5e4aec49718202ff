#pragma once

#include "worker/failure.h"
#include "worker/picture.h"
#include "worker/worker_command.h"

#include <QObject>

namespace raystack::gui {

class WorkerProcess;

/// Has one scene rendered to its end by a worker that is started for the purpose. It runs off the UI thread.
class BackgroundLink : public QObject {
    Q_OBJECT
public:
    struct Job {
        WorkerCommand command;
        SharedScene scene;
        Settings settings;                 ///< in place of the scene's
        std::filesystem::path destination; ///< the job fails at once unless this can be written
    };

    /// Abandons any earlier job. `request` is echoed in the answers.
    void start(int request, const Job& job);
    void abandon();

Q_SIGNALS:
    void started(int request, qint64 process_id);
    void progressed(int request, int samples);
    void finished(int request, const raystack::gui::Picture& picture);
    void failed(int request, const raystack::gui::Failure& failure);

private:
    void receive(const protocol::Message& message);
    void give_up(const std::string& cause);

    WorkerProcess* worker_ = nullptr;
    int request_ = 0;
    Job job_;
};

} // namespace raystack::gui
