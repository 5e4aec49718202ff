#pragma once

#include "protocol/scene_transfer.h"
#include "worker/analysed_capture.h"
#include "worker/failure.h"
#include "worker/fault.h"
#include "worker/hindrance.h"
#include "worker/picture.h"
#include "worker/reply.h"
#include "worker/seen.h"
#include "worker/worker_command.h"

#include <QObject>

#include <atomic>
#include <map>

namespace raystack::gui {

class WorkerProcess;

/// The editor's end of the render worker's pipes. It runs off the UI thread, where it also tone-maps frames
/// and decodes captures.
class RenderLink : public QObject {
    Q_OBJECT
public:
    /// `newest` is the last revision that has been posted to `render`, and must outlive this.
    RenderLink(WorkerCommand command, const std::atomic<protocol::Revision>& newest)
        : command_(std::move(command)), newest_(newest) {}

    enum class Work { FilmAndSights, SightsOnly };

    /// Starts a worker if none is running. Does nothing if the revision has been overtaken.
    void render(const SharedScene& scene, protocol::Revision revision, Work work);
    /// That revision has new names, or is to be shown differently.
    void restyle(const SharedScene& scene, protocol::Revision revision);
    void stop();
    void capture(const protocol::CapturePixel& request);
    void inquire(const protocol::Inquire& inquiry);
    void withdraw(std::uint64_t request) { send(protocol::Withdraw{request}); }
    void look(Eye eye, const std::optional<Viewpoint>& viewpoint);
    /// Ends the worker. The next `render` starts one like this.
    void set_command(const WorkerCommand& command);

    /// No picture follows another until this is called. Of the frames that come meanwhile, the last is kept.
    void allow_next_picture();
    /// The same for an eye's sights.
    void allow_next_sight(Eye eye);

Q_SIGNALS:
    void greeted(const raystack::protocol::Hello& hello, qint64 process_id);
    void developed(const raystack::gui::Picture& picture);
    void seen(raystack::gui::Eye eye, const raystack::gui::Seen& seen, std::uint64_t revision);
    void captured(std::uint64_t request, const raystack::gui::SharedCapture& capture);
    void answered(const raystack::gui::Reply& reply);
    void capture_failed(const raystack::gui::Failure& failure);

    /// The worker cannot start, or cannot render this revision. Trying again would not help.
    void render_failed(const raystack::gui::Failure& failure, std::uint64_t revision);
    /// The worker has ended, for a cause that the user can mend without an edit.
    void hindered(const raystack::gui::Hindrance& hindrance, const raystack::remote::Address& machine);
    void compiling(std::uint64_t revision);
    void built(const raystack::BuildReport& report, std::uint64_t revision);
    /// The worker has ended. `revision` is the last whose integrator it is known to have started.
    void faulted(const raystack::gui::Fault& fault, std::uint64_t revision);
    void died(const std::string& how, std::uint64_t revision);

private:
    /// Lets the newest of a stream through to the UI thread, one at a time.
    struct Gate {
        bool open = true;
        bool waiting = false;

        bool pass() {
            if (!open || !waiting) return false;
            open = waiting = false;
            return true;
        }
    };

    struct View {
        std::optional<Viewpoint> viewpoint;
        Seen newest;
        protocol::Revision revision = 0; ///< of `newest`
        Gate gate;
    };

    void start_worker();
    void drop_worker();
    void send(const protocol::Message& message);
    void send_scene();
    void send_names();
    void send_held_render();
    void receive(const protocol::Message& message);
    void receive_sight(const protocol::Sighted& sighted);
    void receive_failure(const protocol::Failed& failed);
    void receive_fault(const protocol::Faulted& message);
    void forget_scenes_before(protocol::Revision revision);
    void offer_picture();
    void offer_sight(Eye eye);

    WorkerCommand command_;
    const std::atomic<protocol::Revision>& newest_;
    WorkerProcess* worker_ = nullptr;
    bool greeted_ = false;
    std::optional<protocol::SceneSender> sender_;

    SharedScene scene_;
    protocol::Revision revision_ = 0;
    Work work_ = Work::FilmAndSights;
    std::optional<protocol::Revision> built_; ///< the last that this worker had an integrator built for
    std::map<protocol::Revision, SharedScene> sent_; ///< those that a sight may still come from
    bool rendering_ = false;   ///< the worker was last told to render, so it will answer
    bool render_held_ = false; ///< `scene_` waits for the worker to catch up
    bool restyled_ = false;    ///< the worker has yet to hear of it

    std::optional<protocol::Frame> frame_;
    Look look_;
    Gate picture_gate_;
    std::map<Eye, View> views_;
};

} // namespace raystack::gui
