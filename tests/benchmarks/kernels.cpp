// Times the real window, offscreen, from a kernel's being saved to its picture. `measure.py` runs it.
//
//     raystack_kernels_benchmark [--benchmark_...] cpu|cuda SCENE
#include "benchmarks/window_main.h"
#include "format/kernel_file.h"
#include "gui/scripted_editor.h"
#include "support/file.h"

#include <QTemporaryDir>

#include <algorithm>

namespace {

using namespace raystack;
using namespace gui;

double median_of(std::vector<double> seconds) {
    std::ranges::sort(seconds);
    return seconds[seconds.size() / 2];
}

/// Saves versions that are new, and then each of them again.
void time_saves(benchmark::State& state, const std::string& device, const std::string& path,
                const std::string& name) {
    constexpr int versions = 5;
    const QTemporaryDir folder;
    qputenv("RAYSTACK_CACHE", folder.path().toLocal8Bit());
    qputenv("CUDA_CACHE_DISABLE", "1"); // NVRTC remembers too, and sees through a change of comment
    const std::filesystem::path file = to_path(folder.filePath("mine.cu"));
    const std::string text(kernel_template(name));
    write_file(file, text);

    test::ScriptedEditor editor(device, MainWindow::preferred_size);
    editor.open(path, [&](Scene& scene) {
        use_kernel(scene, file);
        scene.kernel.allowed = true;
        scene.settings.spp = 4;
    });
    const LiveRender& render = editor.session.render();
    const Inspection& inspection = editor.session.inspection();
    std::vector<double> fresh, cached, clicks;
    for ([[maybe_unused]] const auto iteration : state) {
        for (int turn = 0; turn < 2 * versions; ++turn) {
            const protocol::Revision before = render.revision();
            write_file(file, text + "RS_PARAMETER(int, version, " + std::to_string(turn % versions) + ");");
            const Stopwatch watch;
            editor.wait_until([&] { return render.picture()->frame.revision > before; });
            QApplication::sendPostedEvents();
            (turn < versions ? fresh : cached).push_back(watch.seconds());

            const SharedCapture last = inspection.analysed();
            editor.wait_until([&] { return render.state() == RenderState::Finished; });
            editor.session.pick({300, 300});
            editor.wait_until([&] { return inspection.analysed() != last && !render.capturing(); });
            if (turn < versions) clicks.push_back(watch.seconds());
        }
    }
    state.counters = {{"new", median_of(fresh)},
                      {"slowest new", std::ranges::max(fresh)},
                      {"cached", median_of(cached)},
                      {"slowest cached", std::ranges::max(cached)},
                      {"capture", median_of(clicks)}};
}

void run(const std::vector<std::string>& words) {
    for (const std::string name : {"ambient_occlusion", "path"})
        benchmark::RegisterBenchmark(("save/" + name).c_str(), time_saves, words[0], words.at(1), name)
            ->Iterations(1);
    benchmark::RunSpecifiedBenchmarks();
}

} // namespace

int main(int argc, char** argv) {
    return test::window_main(argc, argv, run);
}
