#include "worker/server.h"

#include "capture/capture_file.h"
#include "import/open_scene.h"
#include "protocol/scene_transfer.h"
#include "render/render.h"
#include "render/replay.h"
#include "scene/validate.h"
#include "support/error.h"
#include "support/stopwatch.h"
#include "support/version.h"
#include "worker/connection.h"

#include <algorithm>
#include <utility>

namespace raystack {
namespace {

using protocol::Channel;

/// Runs the work, and tells the other end if it fails.
template <class Work>
void attempt(Connection& connection, Channel channel, Work work) {
    try {
        work();
    } catch (const InputError& error) {
        connection.send(protocol::Failed{channel, error.cause(), error.file(), error.line()});
    } catch (const std::exception& error) {
        connection.send(protocol::Failed{channel, error.what()});
        throw;
    }
}

class Server {
public:
    Server(Connection& connection, Device& device) : connection_(connection), device_(device) {}

    /// All that has arrived is read before anything is done, so the newest request of each kind wins.
    void run() {
        while (const auto messages = connection_.receive(!rendering_)) {
            for (const protocol::Message& message : *messages)
                std::visit([&](const auto& request) { accept(request); }, message);
            if (const auto request = std::exchange(capture_, {}))
                attempt(connection_, Channel::Capture, [&] { capture(*request); });
            attempt(connection_, Channel::Render, [&] {
                if (std::exchange(restart_, false)) start();
                if (rendering_) step();
            });
        }
    }

private:
    struct Job {
        protocol::Revision revision;
        Render render;
    };

    void accept(const protocol::Asset& asset) { receiver_.add(asset); }
    void accept(const protocol::SceneChange& change) {
        scene_ = receiver_.apply(change);
        revision_ = change.revision;
    }
    void accept(const protocol::Render&) { restart_ = true; }
    void accept(const protocol::Stop&) { restart_ = rendering_ = false; }
    void accept(const protocol::CapturePixel& request) { capture_ = request; }
    void accept(const protocol::Open& request) {
        attempt(connection_, Channel::Open, [&] {
            const OpenedScene opened = open_scene(request.path);
            for (protocol::Message& message : protocol::SceneSender().update(opened.scene, 1))
                connection_.send(std::move(message));
            connection_.send(protocol::Opened{opened.inventory, opened.warnings});
        });
    }
    template <class Reply>
    void accept(const Reply&) {
        throw DeviceError("the worker was sent a message that only a worker sends");
    }

    void start() {
        rendering_ = false;
        if (!scene_) throw InputError("there is no scene to render");
        validate(*scene_);
        auto resident = device_.load(*scene_);
        if (current_ && frames_sent_ > 0) previous_ = std::move(current_);
        current_.reset();
        current_ = std::make_unique<Job>(Job{revision_, Render(device_, std::move(resident))});
        frames_sent_ = 0;
        rendering_ = true;
    }

    void step() {
        Render& render = current_->render;
        render.step();
        rendering_ = !render.schedule().finished();

        // A young picture changes quickly, and an old one hardly at all.
        const double interval = std::clamp(render.seconds() / 10, 1.0 / 15, 0.5);
        const bool due = frames_sent_ == 0 || !rendering_ || since_frame_.seconds() >= interval;
        if (!due || !render.schedule().is_even()) return;
        Developed film = render.develop();
        connection_.send(protocol::Frame{
            current_->revision, render.schedule().samples(), !rendering_, film.rays, render.seconds(),
            film.flagged, std::make_shared<const Image>(std::move(film.image)), render.scene().warnings});
        since_frame_ = {};
        ++frames_sent_;
    }

    const Render& render_behind(const protocol::CapturePixel& request) const {
        for (const Job* job : {current_.get(), previous_.get()}) {
            if (job != nullptr && job->revision == request.revision &&
                job->render.schedule().samples() >= request.samples)
                return job->render;
        }
        throw InputError("that picture has been replaced; click again");
    }

    void capture(const protocol::CapturePixel& request) {
        const Render& render = render_behind(request);
        const Pixel pixel{request.x, request.y};
        const Capture capture =
            replay_pixel(device_, render.scene(), render.launches_of(pixel, request.samples),
                         {pixel, request.first_detail, request.detail_count}, request.displayed);
        connection_.send(protocol::Captured{request.request, encode_capture(capture)});
    }

    Connection& connection_;
    Device& device_;
    protocol::SceneReceiver receiver_;
    std::optional<Scene> scene_;
    protocol::Revision revision_ = 0;

    bool restart_ = false;
    std::optional<protocol::CapturePixel> capture_;

    std::unique_ptr<Job> current_;
    std::unique_ptr<Job> previous_; ///< its last frame may still be on screen, and be clicked
    bool rendering_ = false;
    int frames_sent_ = 0;
    Stopwatch since_frame_;
};

} // namespace

void serve(int input, int output, DeviceChoice device, int cpu_threads) {
    Connection connection(input, output);
    std::unique_ptr<Device> opened;
    attempt(connection, Channel::Render, [&] { opened = open_device(device, cpu_threads); });
    connection.send(protocol::Hello{version(), opened->kind(), opened->name()});
    Server(connection, *opened).run();
}

} // namespace raystack
