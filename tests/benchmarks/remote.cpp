// Times the real window, offscreen, over a worker here and over one on a server. `slow_link.py` runs it.
//
//     raystack_remote_benchmark [--benchmark_...] cpu|cuda HOST PROGRAM SCENE...
#include "benchmarks/window_main.h"
#include "gui/scripted_editor.h"
#include "views/render_view.h"

#include <algorithm>
#include <random>

namespace {

using namespace raystack;
using namespace gui;

struct Case {
    std::string device;
    remote::Address machine;
    std::string scene;
};

class Client : public test::ScriptedEditor {
public:
    Client(const Case& subject, int samples)
        : ScriptedEditor(subject.device, MainWindow::preferred_size, {}, subject.machine) {
        open(subject.scene, [=](Scene& scene) { scene.settings.spp = samples; });
        wait_until([&] { return session.render().can_capture(); });
    }

    /// Until the condition holds and the window is painted.
    void time(const std::function<void()>& deed, const std::function<bool()>& is_shown) {
        const Stopwatch watch;
        deed();
        wait_until(is_shown);
        QApplication::sendPostedEvents();
        seconds_.push_back(watch.seconds());
    }

    void report(benchmark::State& state) {
        std::ranges::sort(seconds_);
        state.counters["median"] = seconds_[seconds_.size() / 2];
        state.counters["slowest"] = seconds_.back();
        state.SetLabel(session.render().device()->device_name);
    }

    const protocol::Frame& frame() { return session.render().picture()->frame; }

private:
    std::vector<double> seconds_;
};

/// With `busy`, frames are on their way when the deed is done. Otherwise the render has ended, and TCP gone
/// idle.
void time_edits(benchmark::State& state, const Case& subject, bool busy) {
    Client editor(subject, busy ? 1'000'000 : 1);
    for ([[maybe_unused]] const auto iteration : state) {
        editor.wait_until([&] { return busy || editor.frame().finished; });
        editor.wait(0.7);
        const protocol::Revision before = editor.frame().revision;
        editor.time(
            [&] {
                editor.session.document().edit("Move", [](Scene& scene) {
                    std::ranges::find_if(scene.nodes, [](const Node& node) {
                        return !node.mesh.empty();
                    })->transform.translation.x += 0.001F;
                });
            },
            [&] { return editor.frame().revision > before; });
        state.counters["width"] = editor.frame().image->width;
    }
    editor.report(state);
}

void time_clicks(benchmark::State& state, const Case& subject, bool busy) {
    // While it is busy, a pixel's samples grow, and a capture summarises them all.
    Client editor(subject, busy ? 1'000'000 : subject.device == "cuda" ? 256 : 16);
    editor.window.workspaces().enter(Workspace::Inspecting);
    editor.wait_until([&] { return busy || editor.frame().finished; });
    const auto* view = editor.window.findChild<RenderView*>();
    const Inspection& inspection = editor.session.inspection();
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the same pixels in every run
    for ([[maybe_unused]] const auto iteration : state) {
        if (busy && editor.frame().samples > 256) {
            editor.session.restart_render();
            editor.wait_until(
                [&] { return editor.session.render().can_capture() && !inspection.outdated(); });
        }
        editor.wait_until([&] { return !editor.session.render().capturing(); });
        editor.wait(busy ? 0.1 : 0.7);
        const Pixel pixel{static_cast<int>(random() % editor.frame().full_width),
                          static_cast<int>(random() % editor.frame().full_height)};
        const QPoint place = view->mapTo(&editor.window, view->viewport().rect_of(pixel).center().toPoint());
        const SharedCapture before = inspection.analysed();
        editor.time([&] { QTest::mouseClick(editor.window.windowHandle(), Qt::LeftButton, {}, place); },
                    [&] { return inspection.analysed() != before; });
        if (inspection.capture()->verified != true) state.SkipWithError("a capture was not verified");
    }
    editor.report(state);
}

void run(const std::vector<std::string>& words) {
    for (const std::string& path : std::span(words).subspan(3)) {
        for (const remote::Address& machine : {remote::Address{}, remote::Address{words[1], words[2]}}) {
            const Case subject{words[0], machine, path};
            const std::string name = "/" + std::filesystem::path(path).stem().string() +
                                     (machine.host.empty() ? "/local" : "/remote");
            for (const bool busy : {true, false}) {
                const std::string when = busy ? " while rendering" : " when idle";
                benchmark::RegisterBenchmark(("edit" + when).append(name).c_str(), time_edits, subject, busy)
                    ->Iterations(11);
                benchmark::RegisterBenchmark(("click" + when).append(name).c_str(), time_clicks, subject,
                                             busy)
                    ->Iterations(11);
            }
        }
    }
    benchmark::RunSpecifiedBenchmarks();
}

} // namespace

int main(int argc, char** argv) {
    return test::window_main(argc, argv, run);
}
