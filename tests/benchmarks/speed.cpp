// Times renders and scans. `measure.py` runs it, with and without the probe, beside the peer.
//
//     raystack_benchmark [--benchmark_...] cpu|cuda SCENE...
#include "format/kernel_file.h"
#include "import/open_scene.h"
#include "render/render.h"
#include "render/scan.h"
#include "support/stopwatch.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>

namespace {

using namespace raystack;

Scene scene_at(const std::string& path, int spp) {
    Scene scene = open_scene(path).scene;
    scene.settings.spp = spp;
    return scene;
}

/// From a black film to the picture in host memory, with the scene already on the device.
void render_frame(benchmark::State& state, Device* device, const std::string& path, int spp) {
    const auto scene = device->load(scene_at(path, spp));
    const auto render = [&] {
        Render frame(*device, scene);
        while (!frame.schedule().finished()) frame.step();
        return frame.develop();
    };
    if (device->kind() == "cuda") render(); // loads the kernel and sizes its buffers
    Developed film;
    for ([[maybe_unused]] const auto iteration : state) film = render();

    double sum = 0;
    for (const Color pixel : film.image.pixels) sum += static_cast<double>(pixel.x) + pixel.y + pixel.z;
    const auto pixels = static_cast<double>(film.image.pixels.size());
    state.counters["samples"] = {pixels * spp, benchmark::Counter::kIsIterationInvariantRate};
    state.counters["rays"] = {static_cast<double>(film.rays), benchmark::Counter::kIsIterationInvariantRate};
    state.counters["mean"] = sum / (3 * pixels);
    state.SetLabel(device->name());
}

/// Scans and renders of one frame in turn. `stack` makes the Whitted tracer overflow, if it is small.
void scan_frame(benchmark::State& state, Device* device, const std::string& path, int spp, int stack) {
    Scene source = scene_at(path, spp);
    source.settings.stack = stack;
    const auto scene = device->load(source);
    const auto time = [](auto job) {
        const Stopwatch watch;
        while (!job.schedule().finished()) job.step();
        if constexpr (requires { job.findings(); }) benchmark::DoNotOptimize(job.findings());
        return watch.seconds();
    };
    std::vector<double> ratios;
    for ([[maybe_unused]] const auto iteration : state)
        ratios.push_back(time(Scan(*device, scene)) / time(Render(*device, scene)));
    std::ranges::sort(ratios);
    state.counters["renders"] = ratios[ratios.size() / 2];
}

/// The built-in path tracer and a copy that is compiled at run time, in turn.
void render_with_copy(benchmark::State& state, Device* device, const std::string& path, int spp) {
    Scene source = scene_at(path, spp);
    source.settings.integrator = Integrator::Path;
    const auto built_in = device->load(source);
    use_kernel(source, "/copy.cu");
    source.kernel.asset = share(SourceData{{{source.kernel.file, std::string(kernel_template("path"))}}});
    source.kernel.allowed = true;
    const auto copy = device->load(source);
    const auto time = [&](const auto& scene) {
        Render frame(*device, scene);
        while (!frame.schedule().finished()) frame.step();
        return frame.seconds();
    };
    time(copy); // compiles it
    std::vector<double> ratios;
    for ([[maybe_unused]] const auto iteration : state) ratios.push_back(time(copy) / time(built_in));
    std::ranges::sort(ratios);
    state.counters["renders"] = ratios[ratios.size() / 2];
}

void run(const std::vector<std::string>& words) {
    const DeviceChoice choice = words.at(0) == "cuda" ? DeviceChoice::Cuda : DeviceChoice::Cpu;
    const std::unique_ptr<Device> device = open_device(choice);
    for (const std::string& path : std::span(words).subspan(1)) {
        const std::string name = std::filesystem::path(path).stem();
        const int spp = choice == DeviceChoice::Cuda ? 64 : 8;
        benchmark::RegisterBenchmark(("render/" + name).c_str(), render_frame, device.get(), path, spp)
            ->Iterations(1)
            ->UseRealTime();
        benchmark::RegisterBenchmark(("scan/" + name).c_str(), scan_frame, device.get(), path, spp, 16)
            ->Iterations(5);
        benchmark::RegisterBenchmark(("copy/" + name).c_str(), render_with_copy, device.get(), path, spp)
            ->Iterations(5);
        if (name == "hall")
            benchmark::RegisterBenchmark("scan/hall, overflowing", scan_frame, device.get(), path, spp, 3)
                ->Iterations(5);
    }
    benchmark::RunSpecifiedBenchmarks();
}

} // namespace

int main(int argc, char** argv) {
    try {
        benchmark::Initialize(&argc, argv);
        run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        std::fprintf(stderr, "raystack_benchmark: %s\n", error.what());
        return 1;
    }
}
