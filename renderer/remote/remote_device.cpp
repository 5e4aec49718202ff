#include "remote/remote_device.h"

#include "device/kernel_fault.h"
#include "protocol/scene_transfer.h"

namespace raystack::remote {
namespace {

/// Launches are sent this many seconds ahead of their answers, beyond a round trip, so the device never
/// waits.
constexpr double lead_seconds = 0.05;
constexpr std::size_t most_unanswered = 256;

class RemoteDevice final : public Device {
public:
    RemoteDevice(Login& login, std::function<Response()> next_response, std::unique_ptr<Login> owned = {})
        : owned_(std::move(owned)), login_(login), next_response_(std::move(next_response)) {}

    std::string kind() const override { return login_.hello().device; }
    std::string name() const override { return login_.hello().device_name + " on " + login_.hello().host; }
    std::string why_not_cuda() const override { return login_.hello().why_not_cuda; }
    std::string source_root() const override { return login_.source_root(); }
    double busy_seconds(const Stopwatch& /*watch*/) const override { return busy_seconds_; }

    std::shared_ptr<const void> place(std::shared_ptr<const void> /*bytes*/, std::size_t /*size*/) override {
        throw DeviceError("a scene is built where its device is");
    }
    kernel::BvhLayout layout() const override { return kernel::BvhLayout::Binary; }

    /// The view's pointers are the other machine's.
    std::shared_ptr<const ResidentScene> load(const Scene& scene) override {
        LoadScene request{++last_handle_};
        for (const protocol::Message& message : sender_.update(scene, request.scene)) {
            if (const auto* asset = std::get_if<protocol::Asset>(&message))
                request.assets.push_back(login_.offer(*asset));
            else
                request.change = std::get<protocol::SceneChange>(message);
        }
        const auto [view, warnings, nodes, objects, materials, lights] = call<Loaded>(request);
        const std::shared_ptr<const ResidentScene> resident(
            new ResidentScene{Arena(*this), scene.settings, view, scene.kernel, warnings, nodes, objects,
                              materials, lights},
            [this](const ResidentScene* done) {
                forget(handles_.extract(done).mapped());
                delete done;
            });
        handles_[resident.get()] = request.scene;
        return resident;
    }

    std::optional<BuildReport> build(const ResidentScene& scene, Use use, double patience) override {
        return call<std::optional<BuildReport>>(Build{handles_.at(&scene), use == Use::Probe, patience});
    }

    std::vector<SightPixel> look(const ResidentScene& scene, const Gaze& gaze, Rect area) override {
        auto looked = call<Looked>(LookAt{handles_.at(&scene), gaze, area});
        busy_seconds_ = looked.seconds;
        return std::move(looked.pixels);
    }

    std::unique_ptr<Film> make_film(Rect window) override {
        return std::make_unique<RemoteFilm>(*this, window);
    }

private:
    class RemoteFilm final : public Film {
    public:
        RemoteFilm(RemoteDevice& device, Rect window)
            : device_(device), handle_(++device.last_handle_), window_(window) {
            device_.send(MakeFilm{handle_, window});
        }
        RemoteFilm(const RemoteFilm&) = delete;
        RemoteFilm& operator=(const RemoteFilm&) = delete;
        ~RemoteFilm() override { device_.forget(handle_); }

        void expose(const ResidentScene& scene, const Launch& launch) override {
            const auto samples =
                static_cast<double>(launch.area.overlap(window_).size()) * launch.sample_count;
            device_.send(device_.exposure(handle_, scene, {&launch, 1}), samples);
            device_.keep_pace(samples);
        }

        Recording expose(const ResidentScene& scene, std::span<const Launch> launches,
                         const probe::Control& control) override {
            auto exposed = device_.call<Exposed>(device_.exposure(handle_, scene, launches, control));
            device_.busy_seconds_ = exposed.seconds;
            return std::move(exposed.recording);
        }

        Developed develop(int samples) override { return device_.call<Developed>(Develop{handle_, samples}); }
        std::vector<FilmPixel> sums() override {
            return device_.call<std::vector<FilmPixel>>(ReadSums{handle_});
        }
        void restore(std::span<const FilmPixel> sums) override {
            device_.send(RestoreSums{handle_, {sums.begin(), sums.end()}});
        }

    private:
        RemoteDevice& device_;
        Handle handle_;
        Rect window_;
    };

    Expose exposure(Handle film, const ResidentScene& scene, std::span<const Launch> launches,
                    const std::optional<probe::Control>& control = {}) {
        running_ = {scene.settings, scene.code};
        return {film, handles_.at(&scene), {launches.begin(), launches.end()}, control};
    }

    /// Its answer is read later, and an error in it is thrown then.
    void send(const Request& request, double samples = 0) {
        ask(login_.link(), request);
        unanswered_.push_back(samples);
        samples_ahead_ += samples;
    }

    void forget(Handle handle) noexcept try { send(Forget{handle}); } catch (const std::exception&) {
        return; // it goes with the login, then
    }

    template <class Answer>
    Answer call(const Request& request) {
        send(request);
        while (unanswered_.size() > 1) read_answer();
        return std::get<Answer>(read_answer());
    }

    /// A launch's time is foretold from the last that was answered, unless it is much larger than that one.
    void keep_pace(double samples) {
        const auto is_far_ahead = [this] {
            return unanswered_.size() > most_unanswered ||
                   samples_ahead_ * seconds_per_sample_ > login_.link().round_trip() + lead_seconds;
        };
        const bool is_new_size = samples > 2 * answered_samples_;
        while (!unanswered_.empty() && (is_new_size || is_far_ahead())) read_answer();
        busy_seconds_ = samples * seconds_per_sample_;
    }

    Response read_answer() {
        Response response = next_response_();
        const double samples = unanswered_.front();
        unanswered_.pop_front();
        samples_ahead_ -= samples;
        if (const auto* failed = std::get_if<protocol::Failed>(&response))
            throw_from(login_.hello().host, *failed);
        if (const auto* failed = std::get_if<BuildFailed>(&response)) throw BuildError(failed->report);
        if (const auto* fault = std::get_if<Fault>(&response))
            throw KernelFault(fault->deed, {running_.first, running_.second, fault->launch, fault->active,
                                            fault->on_gpu, fault->recording});
        if (samples > 0) {
            seconds_per_sample_ = std::get<Exposed>(response).seconds / samples;
            answered_samples_ = std::max(samples, 0.9 * answered_samples_); // a pass may end in a short band
        }
        return response;
    }

    std::unique_ptr<Login> owned_;
    Login& login_;
    std::function<Response()> next_response_;
    protocol::SceneSender sender_;
    Handle last_handle_ = 0;
    std::map<const ResidentScene*, Handle> handles_;
    std::pair<Settings, Kernel> running_; ///< of the last launch, in case it faults

    std::deque<double> unanswered_; ///< for each request, its samples if it is a dormant launch
    double samples_ahead_ = 0, answered_samples_ = 0;
    double seconds_per_sample_ = 0;
    double busy_seconds_ = 0;
};

} // namespace

std::unique_ptr<Device> open_remote_device(std::unique_ptr<Login> login) {
    Login& own = *login;
    return std::make_unique<RemoteDevice>(own, [&own] { return *own.next_response(); }, std::move(login));
}

std::unique_ptr<Device> open_remote_device(Login& login, std::function<Response()> next_response) {
    return std::make_unique<RemoteDevice>(login, std::move(next_response));
}

} // namespace raystack::remote
