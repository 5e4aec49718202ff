// Times the inspector in the real window, offscreen, over a real worker. `measure.py` runs it.
//
//     raystack_inspecting_benchmark [--benchmark_...] cpu|cuda SCENE...
#include "benchmarks/window_main.h"
#include "capture/capture_file.h"
#include "gui/scripted_editor.h"
#include "views/render_view.h"
#include "window/dock.h"

#include <QAbstractItemView>
#include <QProcess>
#include <QScrollBar>
#include <QTemporaryDir>

#include <algorithm>
#include <random>

namespace {

using namespace raystack;
using namespace gui;

class Inspector : public test::ScriptedEditor {
public:
    explicit Inspector(const std::string& device) : ScriptedEditor(device, MainWindow::preferred_size) {
        window.workspaces().enter(Workspace::Inspecting);
    }

    /// Until the work has been done, and the window painted.
    double time(const std::function<void()>& work) {
        const Stopwatch watch;
        work();
        QApplication::sendPostedEvents();
        return watch.seconds();
    }
};

/// From a mouse click on a finished frame until the panels are painted.
void time_clicks(benchmark::State& state, const std::string& device, const std::string& path) {
    Inspector editor(device);
    editor.open(path, [&](Scene& scene) {
        scene.settings.spp = 256;
        if (device == "cuda") return;
        scene.settings.width /= 6; // a click's cost does not depend on the frame's size
        scene.settings.height /= 6;
    });
    editor.wait_until([&] { return editor.session.render().state() == RenderState::Finished; });
    const auto* view = editor.window.findChild<RenderView*>();
    const QSize size = editor.session.picture()->size;
    const Inspection& inspection = editor.session.inspection();

    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same pixels in every run
    std::vector<double> seconds;
    for ([[maybe_unused]] const auto iteration : state) {
        const Pixel pixel{static_cast<int>(random() % size.width()),
                          static_cast<int>(random() % size.height())};
        const QPoint place = view->mapTo(&editor.window, view->viewport().rect_of(pixel).center().toPoint());
        const SharedCapture before = inspection.analysed();
        seconds.push_back(editor.time([&] {
            QTest::mouseClick(editor.window.windowHandle(), Qt::LeftButton, {}, place);
            editor.wait_until([&] { return inspection.analysed() != before; });
        }));
        if (inspection.capture()->verified != true) state.SkipWithError("a capture was not verified");
        editor.wait_until([&] { return !editor.session.render().capturing(); });
        editor.wait(0.05);
    }
    std::ranges::sort(seconds);
    state.counters = {{"median", seconds[seconds.size() / 2]}, {"slowest", seconds.back()}};
}

/// Opens a capture of over a million records, and drags each long list from end to end in 60 steps.
void time_large_capture(benchmark::State& state, const std::string& device, const std::string& path) {
    const QTemporaryDir folder;
    const QString file = folder.filePath("large.rcapture");
    QProcess trace;
    trace.setStandardOutputFile(QProcess::nullDevice());
    trace.start("raystack", {"trace", from_path(path), "--device", QString::fromStdString(device), "--pixel",
                             "600,500", "--spp", "6000", "--sample", "0", "-o", file});
    trace.waitForFinished(-1);
    double records = 0;
    for (const Track& track : load_capture(to_path(file)).tracks)
        records += static_cast<double>(track.events.size());

    Inspector editor(device);
    double slowest = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        state.counters["open"] = editor.time([&] {
            editor.session.open(to_path(file));
            editor.wait_until([&] { return editor.session.inspection().capture() != nullptr; });
        });
        for (const char* name : {"values", "samples", "value_history"}) {
            auto* list = editor.window.findChild<QAbstractItemView*>(name);
            reveal_dock_of(*list);
            editor.wait(1);
            QScrollBar* scroll = list->verticalScrollBar();
            for (int step = 0; step <= 60; ++step)
                slowest =
                    std::max(slowest, editor.time([&] { scroll->setValue(scroll->maximum() * step / 60); }));
        }
    }
    state.counters["records"] = records;
    state.counters["scroll"] = slowest;
}

void run(const std::vector<std::string>& words) {
    for (const std::string& path : std::span(words).subspan(1)) {
        const std::string name = std::filesystem::path(path).stem();
        benchmark::RegisterBenchmark(("click/" + name).c_str(), time_clicks, words[0], path)->Iterations(50);
        if (name == "box")
            benchmark::RegisterBenchmark("large", time_large_capture, words[0], path)->Iterations(1);
    }
    benchmark::RunSpecifiedBenchmarks();
}

} // namespace

int main(int argc, char** argv) {
    return test::window_main(argc, argv, run);
}
