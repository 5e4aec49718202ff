#pragma once

#include "model/build_state.h"
#include "worker/render_link.h"
#include "worker/threaded.h"

#include <QObject>
#include <QTimer>

namespace raystack::gui {

enum class RenderState { Idle, Running, Stopped, Finished, Failed };

/// "NVIDIA H100", or "NVIDIA H100 on gpu-server".
inline std::string device_name(const protocol::Hello& hello) {
    return hello.host.empty() ? hello.device_name : hello.device_name + " on " + hello.host;
}

/// The render as the UI thread knows it: its state and its newest picture. It outlives its workers.
class LiveRender : public QObject {
    Q_OBJECT
public:
    /// A worker that dies is replaced this many times for one render.
    static constexpr int most_restarts = 3;

    explicit LiveRender(const WorkerCommand& command);

    /// The previous picture stays until the first of this render arrives. There are only sights while the
    /// scene's integrator is halted, or is a kernel whose sources are yet to come.
    void start(SharedScene scene);
    /// Renders the scene again, even if its integrator was halted.
    void restart();
    /// Halts the integrator as a failed build does, for a cause that the worker cannot know.
    void refuse(const std::string& cause);
    /// For a scene that differs only in Display parameters: the film stays, and is shown anew.
    void restyle(SharedScene scene);
    void stop();
    void clear();

    /// A standing request, answered with `seen` now and after each change of scene, whether or not the render
    /// is running. No viewpoint ends it. While things change, answers are coarse and may lag a little.
    void look(Eye eye, const std::optional<Viewpoint>& viewpoint);

    /// As --device takes it. Another choice replaces the worker, which renders the scene again.
    void set_device(const std::string& choice);
    /// The same for the machine, whose device is then chosen automatically. No host means this one.
    void set_machine(const remote::Address& machine);
    const std::string& device_choice() const { return command_.device; }
    const WorkerCommand& command() const { return command_; }

    RenderState state() const { return state_; }
    const BuildState& build() const { return build_; }
    int total_samples() const { return scene_ ? scene_->settings.spp : 0; }
    /// During a run of edits it may be of a scene that is a little older than the newest.
    const std::optional<Picture>& picture() const { return picture_; }
    const std::optional<protocol::Hello>& device() const { return device_; }
    /// Until a worker has started again. Unless it is memory, edits start none: a login may ask for a
    /// password.
    const std::optional<Hindrance>& hindrance() const { return hindrance_; }
    qint64 worker_id() const { return worker_id_; }

    /// Whether `picture` is no preview, is of the newest scene, and comes from a film that the worker has.
    bool can_capture() const;

    /// Replays a pixel of `picture`, in place of any capture that is under way. Needs `can_capture`.
    /// Warns, and returns false, if the pixel is outside the region.
    bool capture(Pixel pixel, int first_detail, int detail_count);
    void cancel_capture() { awaited_capture_.reset(); }
    bool capturing() const { return awaited_capture_.has_value(); }

    using Listener = std::function<void(const Reply&)>;
    /// Asks about `picture`, beside whatever else is under way, and gives the request's number. Needs
    /// `can_capture`. Nothing more is heard once the render starts again.
    std::uint64_t inquire(const protocol::Inquire::Question& question, Listener listener);
    void withdraw(std::uint64_t request);
    /// Such an inquiry, for a capture. `done` gets null if the pixel has no rays.
    void replay(Pixel pixel, int first_detail, int detail_count,
                const std::function<void(SharedCapture)>& done);
    /// Counts the renders.
    protocol::Revision revision() const { return revision_; }

Q_SIGNALS:
    /// The state, the picture or the device.
    void changed();
    void seen(raystack::gui::Eye eye, const raystack::gui::Seen& seen);
    void captured(const raystack::gui::SharedCapture& capture);
    /// A worker was replaced, or a pixel has no rays.
    void warned(const QString& message);
    /// Also for a failed build or a fault, and then the build is `halted`.
    void failed(const raystack::gui::Failure& failure);
    void hindered();
    /// A build has ended, well or not. It comes once for each version of the integrator.
    void built();
    void faulted();

private:
    void launch();
    void replace_worker();
    void greet(const protocol::Hello& hello, qint64 process_id);
    void take_hindrance(Hindrance hindrance, const remote::Address& machine);
    void enter(RenderState state);
    void show(const Picture& picture);
    void pass_on(const Reply& reply);
    void take_report(const BuildReport& report, protocol::Revision revision);
    void take_fault(const Fault& fault, protocol::Revision revision);
    void recover(const std::string& how, protocol::Revision revision);
    void give_up(const Failure& failure);

    std::atomic<protocol::Revision> revision_ = 0; ///< the link reads it, to skip what is overtaken
    protocol::Revision cleared_ = 0;               ///< answers up to this revision are of another document
    Threaded<RenderLink> link_;
    SharedScene scene_;
    WorkerCommand command_;
    RenderState state_ = RenderState::Idle;
    BuildState build_;
    std::optional<Picture> picture_;
    std::optional<protocol::Hello> device_;
    std::optional<Hindrance> hindrance_;
    bool holds_off_ = false;   ///< from starting a worker
    bool was_greeted_ = false; ///< by this machine
    QTimer reconnection_;
    qint64 worker_id_ = 0;
    int restarts_ = 0;
    std::uint64_t capture_requests_ = 0;
    std::optional<std::uint64_t> awaited_capture_;
    std::map<std::uint64_t, Listener> listeners_;
};

} // namespace raystack::gui
