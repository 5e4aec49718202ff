#pragma once

#include "protocol/scene_transfer.h"
#include "worker/analysed_capture.h"
#include "worker/failure.h"
#include "worker/picture.h"
#include "worker/worker_command.h"

#include <QObject>

namespace raystack::gui {

class WorkerProcess;

/// The editor's end of the render worker's pipes. It runs off the UI thread, where it also tone-maps frames
/// and decodes captures.
class RenderLink : public QObject {
    Q_OBJECT
public:
    explicit RenderLink(WorkerCommand command) : command_(std::move(command)) {}

    /// Starts a worker if none is running.
    void render(const Scene& scene, protocol::Revision revision);
    void send(const protocol::Message& message);

    /// No picture follows another until this is called. Of the frames that come meanwhile, the last is kept.
    void allow_next_picture();

Q_SIGNALS:
    void greeted(const raystack::protocol::Hello& hello, qint64 process_id);
    void developed(const raystack::gui::Picture& picture);
    void captured(std::uint64_t request, const raystack::gui::SharedCapture& capture);
    void capture_failed(const raystack::gui::Failure& failure);

    /// The worker cannot start, or cannot render this scene. Trying again would not help.
    void render_failed(const raystack::gui::Failure& failure);
    void died(const std::string& how);

private:
    void start_worker();
    void drop_worker();
    void receive(const protocol::Message& message);
    void receive_failure(const protocol::Failed& failed);
    void develop_newest();

    WorkerCommand command_;
    WorkerProcess* worker_ = nullptr;
    bool greeted_ = false;
    std::optional<protocol::SceneSender> sender_;
    Settings settings_;
    protocol::Revision revision_ = 0;
    std::optional<protocol::Frame> newest_;
    bool picture_allowed_ = true;
};

} // namespace raystack::gui
