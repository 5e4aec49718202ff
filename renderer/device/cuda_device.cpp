#include "device/cuda_device.h"

#include "device/cuda_buffer.h"
#include "device/cuda_kernels.h"
#include "device/cuda_module.h"
#include "jit/modules.h"
#include "scene/region.h"

#include <algorithm>
#include <atomic>

namespace raystack {
namespace {

using cuda::Buffer;
using cuda::check;

/// What a device and its films borrow for the length of a call.
struct Scratch {
    Buffer<kernel::SampleResult> samples;
    Buffer<U8> flagged;
    Buffer<U8> suspects;
    Buffer<U32> taken;
    Buffer<Color> means;
    Buffer<SightPixel> sight;
    Buffer<cuda::Totals> totals;
    Buffer<probe::Tables> tables;
    Buffer<probe::Site> sites;
    Buffer<probe::Record> records;
    Buffer<probe::ThreadState> threads;
};

/// Which card CUDA's calls go to is kept for each thread, so every way in says it.
void use_card(int card) {
    check(cudaSetDevice(card), "starting the card");
}

/// Counts what a scene would put on a card.
class CountedMemory final : public Memory {
public:
    std::shared_ptr<const void> place(std::shared_ptr<const void> bytes, std::size_t size) override {
        total += size;
        return bytes;
    }
    kernel::BvhLayout layout() const override { return kernel::BvhLayout::Binary; }

    std::atomic<std::size_t> total = 0;
};

/// A table of that size spreads threads evenly, whatever the stride between them.
U32 prime_above(U64 floor) {
    for (auto candidate = static_cast<U32>(floor + 1) | 1U;; candidate += 2) {
        U32 divisor = 3;
        while (divisor * divisor <= candidate && candidate % divisor != 0) divisor += 2;
        if (divisor * divisor > candidate) return candidate;
    }
}

class CudaFilm final : public Film {
public:
    CudaFilm(int card, Scratch& scratch, Modules& modules, Rect window)
        : card_(card), scratch_(scratch), modules_(modules), window_(window) {
        use_card(card_);
        pixels_.zeroed(window.size());
    }

    void expose(const ResidentScene& scene, const Launch& launch) override {
        use_card(card_);
        run(scene, launch, {});
        check(cudaDeviceSynchronize(), "rendering");
    }

    Recording expose(const ResidentScene& scene, std::span<const Launch> launches,
                     const probe::Control& control) override {
        use_card(card_);
        probe::Control armed = control;
        armed.tables = scratch_.tables.zeroed(1);
        armed.sites = scratch_.sites.reserve(probe::site_capacity);
        armed.records = scratch_.records.reserve(control.capacity);
        for (armed.launch = 0; armed.launch < launches.size(); ++armed.launch) {
            const Launch& launch = launches[armed.launch];
            if (control.mode ==
                probe::Mode::Scanning) { // a state names its launch, so old ones need no clearing
                armed.thread_capacity = static_cast<U32>(launch.thread_count());
                armed.threads = scratch_.threads.reserve(armed.thread_capacity);
            } else {
                armed.thread_capacity =
                    prime_above(2 * launch.area.overlap(window_).size() * launch.sample_count);
                armed.threads = scratch_.threads.zeroed(armed.thread_capacity);
            }
            run(scene, launch, armed);
        }
        check(cudaDeviceSynchronize(), "running with the probe armed");

        const probe::Counters counters = cuda::download(&armed.tables->counters, 1).front();
        const U32 sites = cuda::download(&armed.tables->sites, 1).front();
        return {cuda::download(armed.sites, std::min(sites, probe::site_capacity)),
                cuda::download(armed.records, std::min(counters.records, armed.capacity)), counters.dropped};
    }

    Developed develop(int samples) override {
        use_card(card_);
        const auto count = static_cast<U32>(window_.size());
        Color* means = scratch_.means.reserve(count);
        cuda::Totals* totals = scratch_.totals.zeroed(1);
        check(cuda::develop(pixels_.data(), count, samples, means, totals), "averaging the film");
        const cuda::Totals total = cuda::download(totals, 1).front();
        return {{window_.width, window_.height, cuda::download(means, count)}, total.rays, total.flagged};
    }

    std::vector<FilmPixel> sums() override {
        use_card(card_);
        return cuda::download(pixels_.data(), window_.size());
    }

    void restore(std::span<const FilmPixel> sums) override {
        use_card(card_);
        check(cudaMemcpy(pixels_.data(), sums.data(), sums.size_bytes(), cudaMemcpyHostToDevice),
              "uploading the film");
    }

private:
    void run(const ResidentScene& scene, const Launch& launch, probe::Control control) {
        const Rect active = launch.area.overlap(window_);
        if (active.size() == 0) return;
        control.flagged = scratch_.flagged.reserve(launch.thread_count());
        kernel::SampleResult* samples = scratch_.samples.reserve(active.size() * launch.sample_count);
        cuda::Exposure exposure{launch, window_, active, pixels_.data(), samples, control.flagged};
        if (needs_compiling(scene.settings, scene.code)) {
            const Use use = control.mode == probe::Mode::Dormant ? Use::Render : Use::Probe;
            auto& module = dynamic_cast<cuda::CudaModule&>(modules_.ready(scene, use));
            if (runs_dormant_half(scene.code, use)) exposure.taken = scratch_.taken.zeroed(1);
            module.trace_samples(scene, exposure, control);
        } else {
            trace_built_in(scene, exposure, control);
        }
        check(cuda::add_samples(exposure), "adding the samples to the film");
    }

    void trace_built_in(const ResidentScene& scene, cuda::Exposure exposure, const probe::Control& control) {
        const auto tracer =
            scene.settings.integrator == Integrator::Path ? cuda::Tracer::Path : cuda::Tracer::Whitted;
        if (control.mode == probe::Mode::Dormant) {
            exposure.taken = scratch_.taken.zeroed(1);
            return check(cuda::trace_dormant(tracer, scene.view, exposure), "launching the tracer");
        }
        check(cuda::set_control(control), "arming the probe");
        if (control.mode == probe::Mode::Scanning) {
            exposure.suspects = scratch_.suspects.reserve(exposure.sample_count());
            cuda::Exposure screened = exposure;
            screened.taken = scratch_.taken.zeroed(1);
            check(cuda::screen(tracer, scene.view, screened), "screening the samples");
        }
        check(cuda::trace_armed(tracer, scene.view, exposure), "launching the armed tracer");
    }

    int card_;
    Scratch& scratch_;
    Modules& modules_;
    Rect window_;
    Buffer<FilmPixel> pixels_;
};

class CudaDevice final : public Device {
public:
    CudaDevice(int index, const Card& card)
        : card_(index), name_(card.name),
          modules_(fmt::format("sm_{}{}", card.major, card.minor), [](const CompiledKernel& compiled) {
              return std::make_unique<cuda::CudaModule>(compiled);
          }) {}

    std::string kind() const override { return "cuda"; }
    std::string name() const override { return name_; }

    std::shared_ptr<const void> place(std::shared_ptr<const void> bytes, std::size_t size) override {
        use_card(card_);
        auto copy = cuda::allocate(size);
        check(cudaMemcpy(copy.get(), bytes.get(), size, cudaMemcpyHostToDevice), "uploading the scene");
        return copy;
    }
    kernel::BvhLayout layout() const override { return kernel::BvhLayout::Binary; }

    std::shared_ptr<const ResidentScene> load(const Scene& scene) override try {
        use_card(card_);
        return Device::load(scene);
    } catch (const OutOfMemory&) {
        CountedMemory counted;
        AssetCache assets(counted);
        compile_scene(scene, assets);
        cuda::run_out_of_memory(fmt::format(
            "the scene needs {} and its film {}", cuda::megabytes(counted.total),
            cuda::megabytes(region_of(scene.settings).size() * (sizeof(FilmPixel) + sizeof(Color)))));
    }

    std::unique_ptr<Film> make_film(Rect window) override {
        return std::make_unique<CudaFilm>(card_, scratch_, modules_, window);
    }

    std::optional<BuildReport> build(const ResidentScene& scene, Use use, double patience) override {
        use_card(card_);
        return modules_.build(scene, use, patience);
    }

    std::vector<SightPixel> look(const ResidentScene& scene, const Gaze& gaze, Rect area) override {
        use_card(card_);
        SightPixel* pixels = scratch_.sight.reserve(area.size());
        check(cuda::look(scene.view, gaze, area, pixels), "tracing a view");
        return cuda::download(pixels, area.size());
    }

private:
    int card_;
    std::string name_;
    Scratch scratch_;
    Modules modules_;
};

void require(cudaError_t status) {
    if (status == cudaSuccess) return;
    if (status == cudaErrorMemoryAllocation) check(status, "starting it");
    cudaGetLastError();
    const char* cause =
        cuda_versions().driver == 0 ? "no NVIDIA driver is installed" : cudaGetErrorString(status);
    throw DeviceError(fmt::format("no CUDA device can be used: {}", cause));
}

} // namespace

std::vector<Card> cuda_cards() {
    std::vector<Card> cards;
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess) return cards;
    for (int index = 0; index < count; ++index) {
        cudaDeviceProp card{};
        require(cudaGetDeviceProperties(&card, index));
        cards.push_back({card.name, card.major, card.minor, card.totalGlobalMem});
    }
    return cards;
}

CudaVersions cuda_versions() {
    CudaVersions versions{.runtime = CUDART_VERSION};
    cudaDriverGetVersion(&versions.driver);
    return versions;
}

std::unique_ptr<Device> open_cuda_device(int card) {
    int count = 0;
    require(cudaGetDeviceCount(&count));
    if (card >= count)
        throw DeviceError(fmt::format("there is no card cuda:{}; the last is cuda:{}", card, count - 1));
    require(cudaSetDevice(card));
    require(cuda::check_kernels());
    return std::make_unique<CudaDevice>(card, cuda_cards().at(card));
}

} // namespace raystack
