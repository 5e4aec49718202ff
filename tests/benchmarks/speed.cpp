// Times renders and captures. `measure.py` runs it, with and without the probe, beside the peer.
//
//     raystack_benchmark [--benchmark_...] cpu|cuda SCENE...
#include "analysis/ray_tree.h"
#include "capture/capture_file.h"
#include "import/open_scene.h"
#include "render/render.h"
#include "renderer/support/worker_client.h"
#include "support/stopwatch.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdio>
#include <random>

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

/// From a click's message entering the pipe to a decoded capture of every sample, and the one ray tree that
/// the editor then shows.
void click_pixel(benchmark::State& state, DeviceChoice device, const std::string& path, int spp) {
    test::WorkerClient worker(device);
    Scene scene = scene_at(path, spp);
    if (device == DeviceChoice::Cpu) { // a click's cost does not depend on the frame's size there
        scene.settings.width /= 6;
        scene.settings.height /= 6;
    }
    const protocol::Frame frame = worker.await_last_frame(worker.render(scene));
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same pixels in every run
    std::vector<double> seconds;
    for ([[maybe_unused]] const auto iteration : state) {
        const Pixel pixel{static_cast<int>(random() % frame.image->width),
                          static_cast<int>(random() % frame.image->height)};
        const Stopwatch watch;
        worker.send(test::WorkerClient::click(frame, pixel));
        const Capture capture = decode_capture(worker.await<protocol::Captured>().capture);
        benchmark::DoNotOptimize(build_ray_tree(capture, capture.tracks.front()));
        seconds.push_back(watch.seconds());
        if (capture.verified != true) state.SkipWithError("a capture was not verified");
    }
    std::ranges::sort(seconds);
    state.counters["median"] = seconds[seconds.size() / 2];
    state.counters["slowest"] = seconds.back();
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
        for (const int samples : {64, 256}) {
            const std::string title = "click/" + name + "/" + std::to_string(samples);
            benchmark::RegisterBenchmark(title.c_str(), click_pixel, choice, path, samples)
                ->Iterations(50)
                ->UseRealTime();
        }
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
