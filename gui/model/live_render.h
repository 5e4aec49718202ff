#pragma once

#include "worker/render_link.h"
#include "worker/threaded.h"

#include <QObject>

namespace raystack::gui {

enum class RenderState { Idle, Running, Stopped, Finished, Failed };

/// The render as the UI thread knows it: its state and its newest picture. It outlives its workers.
class LiveRender : public QObject {
    Q_OBJECT
public:
    /// A worker that dies is replaced this many times for one render.
    static constexpr int most_restarts = 3;

    explicit LiveRender(const WorkerCommand& command);

    /// The previous picture stays until the first of this render arrives.
    void start(const Scene& scene);
    void stop();
    void clear();

    RenderState state() const { return state_; }
    int total_samples() const { return scene_.settings.spp; }
    const std::optional<Picture>& picture() const { return picture_; }
    const std::optional<protocol::Hello>& device() const { return device_; }
    qint64 worker_id() const { return worker_id_; }

    /// Whether the worker still has the film that `picture` came from.
    bool can_capture() const;

    /// Replays a pixel of `picture`, in place of any capture that is under way. Needs `can_capture`.
    void capture(Pixel pixel, int first_detail, int detail_count);
    void cancel_capture() { awaited_capture_.reset(); }
    bool capturing() const { return awaited_capture_.has_value(); }

Q_SIGNALS:
    /// The state, the picture or the device.
    void changed();
    void captured(const raystack::gui::SharedCapture& capture);
    /// A worker was replaced, or the render leaves something out.
    void warned(const QString& message);
    void failed(const raystack::gui::Failure& failure);

private:
    void launch();
    void enter(RenderState state);
    void show(const Picture& picture);
    void recover(const std::string& how);
    void give_up(const Failure& failure);

    Threaded<RenderLink> link_;
    Scene scene_;
    protocol::Revision revision_ = 0;
    RenderState state_ = RenderState::Idle;
    std::optional<Picture> picture_;
    std::optional<protocol::Hello> device_;
    qint64 worker_id_ = 0;
    int restarts_ = 0;
    std::uint64_t capture_requests_ = 0;
    std::optional<std::uint64_t> awaited_capture_;
};

} // namespace raystack::gui
