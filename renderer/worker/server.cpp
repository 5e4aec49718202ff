#include "worker/server.h"

#include "capture/capture_file.h"
#include "import/open_scene.h"
#include "protocol/failure.h"
#include "protocol/scene_transfer.h"
#include "render/post_mortem.h"
#include "scene/validate.h"
#include "support/error.h"
#include "support/stopwatch.h"
#include "support/version.h"
#include "worker/inquiry_channel.h"
#include "worker/pipe_connection.h"
#include "worker/view_channel.h"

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
        connection.send(protocol::to_failed(channel, error));
    } catch (const KernelFault&) {
        throw;
    } catch (const std::exception& error) {
        connection.send(protocol::to_failed(channel, error));
        throw;
    }
}

/// Seconds for each answer that a change is owed at once.
double budget_on(const Device& device) {
    return device.kind() == "cuda" ? 0.010 : 0.030;
}

/// After such an answer, slower work waits this long in case another change follows, as it does in a drag.
constexpr double settling_seconds = 0.08;

/// How often a compiler is looked in on.
constexpr double polling_seconds = 0.004;

class Server {
public:
    Server(Connection& connection, Device& device)
        : connection_(connection), device_(device), render_(connection, device, budget_on(device)),
          observer_(connection, device, Eye::Observer, budget_on(device)),
          camera_(connection, device, Eye::Camera, budget_on(device) / 3) {}

    /// All that has arrived is read before anything is done, so the newest request of each kind wins.
    void run() try {
        while (const auto messages = connection_.receive(patience())) {
            for (const protocol::Message& message : *messages)
                std::visit([&](const auto& request) { accept(request); }, message);
            if (capture_) attempt(connection_, Channel::Capture, [&] { capture(); });
            attempt(connection_, Channel::Render, [&] {
                answer_changes();
                if (time_to_settle() <= 0) refine();
            });
        }
    } catch (const KernelFault& fault) {
        const auto [error, records] = examine(fault, *scene_, *open_device(DeviceChoice::Cpu));
        connection_.send(protocol::Faulted{error.cause(), error.file(), error.line(),
                                           records ? encode_capture(*records) : ""});
        throw DeviceError(error);
    }

private:
    void accept(const protocol::Asset& asset) { receiver_.add(asset); }
    void accept(const protocol::SceneChange& change) {
        scene_ = &receiver_.apply(change);
        compiled_ = refused_ = false;
        if (std::exchange(revision_, change.revision) == change.revision) return;
        inquiries_.keep_only(revision_);
        observer_.invalidate();
        camera_.invalidate();
    }
    void accept(const protocol::Render&) {
        restart_ = true;
        told_of_compiling_ = false;
    }
    void accept(const protocol::Stop&) {
        restart_ = false;
        render_.stop();
    }
    void accept(const protocol::Look& request) {
        (request.eye == Eye::Observer ? observer_ : camera_).look(request.viewpoint);
    }
    void accept(const protocol::CapturePixel& request) { capture_ = request; }
    void accept(const protocol::Inquire& inquiry) {
        if (inquiry.revision == revision_) inquiries_.add(inquiry);
    }
    void accept(const protocol::Withdraw& withdrawal) { inquiries_.withdraw(withdrawal.request); }

    void accept(const protocol::Open& request) {
        attempt(connection_, Channel::Open, [&] { deliver(open_scene(request.path)); });
    }
    void accept(const protocol::Load&) {
        attempt(connection_, Channel::Open, [&] {
            if (scene_ == nullptr) throw InputError("there is no scene to load the assets of");
            deliver(load_assets(*scene_));
        });
    }
    template <class Reply>
    void accept(const Reply&) {
        throw DeviceError("the worker was sent a message that only a worker sends");
    }

    void deliver(const OpenedScene& opened) {
        for (protocol::Message& message : protocol::SceneSender().update(opened.scene, 1))
            connection_.send(std::move(message));
        connection_.send(protocol::Opened{opened.inventory, opened.warnings, opened.unreadable});
    }

    double time_to_settle() const { return since_answer_ ? settling_seconds - since_answer_->seconds() : 0; }

    std::optional<Seconds> patience() const {
        const bool busy = render_.running() || observer_.refining() || camera_.refining() ||
                          (inquiries_.busy() && !awaits_probe_);
        if (restart_ || capture_ || (inquiries_.busy() && awaits_probe_))
            return Seconds(busy ? std::min(time_to_settle(), polling_seconds) : polling_seconds);
        return busy ? std::optional(Seconds(time_to_settle())) : std::nullopt;
    }

    /// The newest scene, on the device. Throws InputError if it is not valid.
    const std::shared_ptr<const ResidentScene>& resident() {
        if (compiled_) return resident_;
        if (scene_ == nullptr) throw InputError("there is no scene to render");
        refused_ = true;
        validate(*scene_);
        resident_ = device_.load(*scene_);
        refused_ = false;
        compiled_ = true;
        return resident_;
    }

    void answer_changes() {
        if (std::exchange(restart_, false)) {
            render_.stop();
            if (has_integrator() && render_.start(resident(), revision_)) since_answer_.emplace();
        }
        glance(observer_);
        glance(camera_);
    }

    /// Whether the render can start. While its integrator is being compiled, the request is put back.
    bool has_integrator() {
        const ResidentScene& scene = *resident();
        if (!needs_compiling(scene.settings, scene.code)) return true;
        const std::optional<BuildReport> report = device_.build(scene, Use::Render, 0);
        if (!report) {
            if (!std::exchange(told_of_compiling_, true)) connection_.send(protocol::Compiling{revision_});
            restart_ = true;
            return false;
        }
        connection_.send(protocol::Built{revision_, *report});
        if (report->succeeded) device_.build(scene, Use::Probe, 0); // so that it is there for the first click
        return report->succeeded;
    }

    /// False while the half of the integrator that holds the probe is being compiled.
    bool has_probe(const ResidentScene& scene) {
        return !needs_compiling(scene.settings, scene.code) || device_.build(scene, Use::Probe, 0);
    }

    void glance(ViewChannel& view) {
        if (!view.owes_glance() || scene_ == nullptr || refused_) return;
        view.glance(resident(), revision_);
        since_answer_.emplace();
    }

    void refine() {
        if (observer_.refining())
            observer_.refine();
        else if (camera_.refining())
            camera_.refine();
        else if (!inquire() && render_.running())
            render_.step();
    }

    /// Says whether it did any work. A scene that is refused has no answers.
    bool inquire() {
        if (refused_ || scene_ == nullptr) inquiries_.keep_only(revision_ + 1);
        if (!inquiries_.busy()) return false;
        try {
            awaits_probe_ = !has_probe(*resident());
        } catch (const Error&) {
            inquiries_.keep_only(revision_ + 1);
            throw;
        }
        if (!awaits_probe_) inquiries_.step({*scene_, resident()});
        return !awaits_probe_;
    }

    void capture() {
        const protocol::CapturePixel request = *std::exchange(capture_, {});
        const Render& render = render_.render_behind(request.revision, request.samples);
        const ResidentScene& renamed = request.revision == revision_ ? *resident() : render.scene();
        if (!has_probe(renamed)) {
            capture_ = request;
            return;
        }
        connection_.send(
            protocol::Captured{request.request, answer_capture(device_, renamed, render, request)});
    }

    Connection& connection_;
    Device& device_;
    protocol::SceneReceiver receiver_;
    const Scene* scene_ = nullptr; ///< the receiver's
    protocol::Revision revision_ = 0;
    std::shared_ptr<const ResidentScene> resident_; ///< kept when out of date, for its assets
    bool compiled_ = false;                         ///< `resident_` is `scene_`
    bool refused_ = false;                          ///< `scene_` is not valid, and the other end knows

    bool restart_ = false;
    bool told_of_compiling_ = false; ///< since the last Render
    bool awaits_probe_ = false;      ///< the inquiries do
    std::optional<protocol::CapturePixel> capture_;
    RenderChannel render_;
    ViewChannel observer_;
    ViewChannel camera_;
    InquiryChannel inquiries_{connection_, device_, render_};
    std::optional<Stopwatch> since_answer_;
};

} // namespace

protocol::Hello hello_from(const Device& device) {
    protocol::Hello hello{version(), device.kind(), device.name(), device.why_not_cuda()};
    if (device.kind() == "cuda" || !hello.why_not_cuda.empty()) {
        for (const Card& card : cuda_cards()) hello.cards.push_back(card.name);
    }
    return hello;
}

void serve(Connection& connection, Device& device) {
    Server(connection, device).run();
}

void serve(int input, int output, const std::string& device, int cpu_threads) {
    PipeConnection connection(input, output);
    std::unique_ptr<Device> opened;
    attempt(connection, Channel::Render, [&] { opened = open_named_device(device, cpu_threads); });
    connection.send(hello_from(*opened));
    serve(connection, *opened);
}

} // namespace raystack
