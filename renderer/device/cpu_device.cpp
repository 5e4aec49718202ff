#include "device/cpu_device.h"

#include "capture/host_buffer.h"
#include "device/cpu_dormant.h"
#include "device/cpu_module.h"
#include "device/film_pixel.h"
#include "device/kernel_fault.h"
#include "device/sight_pixel.h"
#include "integrators/builtin.h"
#include "jit/modules.h"

#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace raystack {
namespace {

using kernel::RunSample;

/// Flattened, as on the GPU: the compiler would otherwise leave calls in the innermost loops.
template <kernel::Integrate& Integrator>
[[gnu::flatten]] kernel::SampleResult run_inlined(const kernel::SceneView& scene, U32 x, U32 y, U32 sample) {
    return kernel::run_sample<Integrator>(scene, x, y, sample);
}

[[gnu::flatten]] SightPixel look_inlined(const kernel::SceneView& scene, const Gaze& gaze, int x, int y) {
    return sight_pixel(scene, gaze, x, y);
}

RunSample* kernel_for(Integrator integrator, probe::Mode mode) {
    if (mode == probe::Mode::Dormant) return dormant_half(integrator);
    return integrator == Integrator::Path ? run_inlined<path_tracer::integrate>
                                          : run_inlined<whitted_tracer::integrate>;
}

class CpuFilm final : public Film {
public:
    CpuFilm(tbb::task_arena& workers, Modules& modules, Rect window)
        : workers_(workers), modules_(modules), window_(window), pixels_(window.size()) {}

    void expose(const ResidentScene& scene, const Launch& launch) override { run(scene, launch, {}); }

    Recording expose(const ResidentScene& scene, std::span<const Launch> launches,
                     const probe::Control& control) override {
        const HostBuffer buffer(control);
        probe::Control armed = buffer.control();
        try {
            for (armed.launch = 0; armed.launch < launches.size(); ++armed.launch)
                run(scene, launches[armed.launch], armed);
        } catch (const KernelFault& fault) {
            fault.where().recording = buffer.read();
            throw;
        }
        return buffer.read();
    }

    Developed develop(int samples) override {
        Developed developed{{window_.width, window_.height}};
        developed.image.pixels.reserve(pixels_.size());
        for (const FilmPixel& pixel : pixels_) {
            developed.image.pixels.push_back(pixel.mean(samples));
            developed.rays += pixel.rays;
            developed.flagged += pixel.flagged ? 1 : 0;
        }
        return developed;
    }

    std::vector<FilmPixel> sums() override { return pixels_; }
    void restore(std::span<const FilmPixel> sums) override { std::ranges::copy(sums, pixels_.begin()); }

private:
    /// Plays the launch's threads on this one.
    class Player {
    public:
        Player(const ResidentScene& scene, const CpuModule* module, const Launch& launch,
               const probe::Control& control)
            : scene_(scene), module_(module), launch_(launch),
              run_sample_(kernel_for(scene.settings.integrator, control.mode)) {
            thread_.control = control;
            thread_.block_size = launch.block_size();
        }
        ~Player() { thread_.control = {}; }
        Player(const Player&) = delete;
        Player& operator=(const Player&) = delete;

        kernel::SampleResult play(int x, int y, int turn) {
            if (probe::armed()) {
                thread_.block = launch_.block_of(x, y, turn);
                thread_.thread = launch_.thread_of(x, y);
                thread_.state.key = 0;
            }
            thread_.flagged = false;
            const int sample = launch_.first_sample + turn;
            return module_ != nullptr ? module_->run(scene_, x, y, sample)
                                      : run_sample_(scene_.view, x, y, sample);
        }
        bool flagged() const { return thread_.flagged; }

    private:
        const ResidentScene& scene_;
        const CpuModule* module_; ///< null for a built-in kernel
        const Launch& launch_;
        RunSample* run_sample_;
        probe::HostThread& thread_ = probe::host_thread;
    };

    template <class Work>
    void share_out(int count, int grain, Work work) {
        workers_.execute([&] {
            tbb::parallel_for(tbb::blocked_range<int>(0, count, grain), work, tbb::simple_partitioner());
        });
    }

    void run(const ResidentScene& scene, const Launch& launch, const probe::Control& control) {
        module_ = needs_compiling(scene.settings, scene.code)
                      ? &dynamic_cast<const CpuModule&>(modules_.ready(scene, Use::Probe))
                      : nullptr;
        const Rect active = launch.area.overlap(window_);
        if (active.size() == 1) {
            run_pixel(scene, launch, control, active.x, active.y);
            return;
        }
        share_out(static_cast<int>(active.size()), maximum(128 / launch.sample_count, 1),
                  [&](const auto& range) {
                      Player player(scene, module_, launch, control);
                      for (int index = range.begin(); index != range.end(); ++index) {
                          const int x = active.x + index % active.width;
                          const int y = active.y + index / active.width;
                          FilmPixel& pixel = pixels_[window_.index_of(x, y)];
                          for (int turn = 0; turn < launch.sample_count; ++turn) {
                              const kernel::SampleResult sample = player.play(x, y, turn);
                              pixel.add(launch.first_sample + turn, sample, player.flagged());
                          }
                      }
                  });
    }

    /// Shares out the samples instead.
    void run_pixel(const ResidentScene& scene, const Launch& launch, const probe::Control& control, int x,
                   int y) {
        std::vector<std::pair<kernel::SampleResult, bool>> samples(launch.sample_count);
        share_out(launch.sample_count, 8, [&](const auto& range) {
            Player player(scene, module_, launch, control);
            for (int turn = range.begin(); turn != range.end(); ++turn)
                samples[turn] = {player.play(x, y, turn), player.flagged()};
        });
        for (int index = launch.first_sample; const auto& [sample, flagged] : samples)
            pixels_[window_.index_of(x, y)].add(index++, sample, flagged);
    }

    tbb::task_arena& workers_;
    Modules& modules_;
    const CpuModule* module_ = nullptr; ///< of the launch under way
    Rect window_;
    std::vector<FilmPixel> pixels_;
};

class CpuDevice final : public Device {
public:
    CpuDevice(int threads, std::string why_not_cuda)
        : workers_(threads), why_not_cuda_(std::move(why_not_cuda)) {}

    std::string kind() const override { return "cpu"; }
    std::string name() const override {
        const int threads = workers_.max_concurrency();
        return fmt::format("{} {}", threads, threads == 1 ? "thread" : "threads");
    }
    std::string why_not_cuda() const override { return why_not_cuda_; }

    std::shared_ptr<const void> place(std::shared_ptr<const void> bytes, std::size_t) override {
        return bytes;
    }
    kernel::BvhLayout layout() const override { return kernel::BvhLayout::Wide; }
    std::unique_ptr<Film> make_film(Rect window) override {
        return std::make_unique<CpuFilm>(workers_, modules_, window);
    }
    std::optional<BuildReport> build(const ResidentScene& scene, Use use, double patience) override {
        return modules_.build(scene, use, patience);
    }

    std::vector<SightPixel> look(const ResidentScene& scene, const Gaze& gaze, Rect area) override {
        std::vector<SightPixel> pixels(area.size());
        workers_.execute([&] {
            tbb::parallel_for(area.y, area.y + area.height, [&](int y) {
                for (int x = area.x; x < area.x + area.width; ++x)
                    pixels[area.index_of(x, y)] = look_inlined(scene.view, gaze, x, y);
            });
        });
        return pixels;
    }

private:
    tbb::task_arena workers_;
    std::string why_not_cuda_;
    Modules modules_{"cpu",
                     [](const CompiledKernel& compiled) { return std::make_unique<CpuModule>(compiled); }};
};

} // namespace

std::unique_ptr<Device> open_cpu_device(int threads, const std::string& why_not_cuda) {
    const int available = tbb::this_task_arena::max_concurrency();
    return std::make_unique<CpuDevice>(threads > 0 ? minimum(threads, available) : available, why_not_cuda);
}

} // namespace raystack
