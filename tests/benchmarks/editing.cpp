// Times the real window, offscreen, over a real worker. `measure.py` runs it beside the peer.
//
//     raystack_editing_benchmark [--benchmark_...] cpu|cuda SCENE
//
// The scene has a node and a material called "model".
#include "benchmarks/window_main.h"
#include "edit/items.h"
#include "gui/scripted_editor.h"

#include <QAbstractItemView>
#include <QScrollBar>
#include <benchmark/benchmark.h>

#include <algorithm>

namespace {

using namespace raystack;
using namespace gui;

constexpr double frame_seconds = 1.0 / 60;

/// The editor at its default size with the model selected, and a watch on its UI thread.
class Editor : public test::ScriptedEditor {
public:
    Editor(const std::string& device, const std::string& path, const SceneAdjustment& adjust = {})
        : ScriptedEditor(device, MainWindow::preferred_size) {
        pulse.callOnTimeout([this] { stall_ = std::max(stall_, std::exchange(since_pulse_, {}).seconds()); });
        open(path, adjust);
        session.document().selection().set({"model"});
        wait(1);
    }

    /// The longest that the UI thread was held up, from the start of the work until a moment after it.
    double stall_of(const std::function<void()>& work) {
        wait(0.01);
        stall_ = 0;
        work();
        wait(0.5);
        return stall_;
    }

    /// Moves the pointer round a circle in the 3D view, 60 times a second.
    void circle(double seconds) {
        const Stopwatch watch;
        while (watch.seconds() < seconds) {
            QTest::mouseMove(window.windowHandle(),
                             centre() + QLineF::fromPolar(40, 200 * watch.seconds()).p2().toPoint());
            wait(frame_seconds - std::fmod(watch.seconds(), frame_seconds));
        }
    }

    QPoint centre() const { return centre_of("3d_view"); }

    void grab_and_circle(double seconds) {
        hover(centre());
        press(Qt::Key_G);
        circle(seconds);
        press(Qt::Key_Return);
    }

    protocol::Revision shown_revision() { return session.render().picture()->frame.revision; }

private:
    Stopwatch since_pulse_;
    double stall_ = 0;
};

void move_model(Scene& scene) {
    item_with(scene.nodes, "model").transform.translation.x += 0.005F;
}

void paint_model(Scene& scene) {
    item_with(scene.materials, "model").base_color.x *= 0.99F;
}

/// From an edit, made while the last is still being rendered, until its first picture has been painted.
void time_edit(benchmark::State& state, const std::string& device, const std::string& path,
               const Edit& edit) {
    Editor editor(device, path);
    std::vector<double> seconds;
    double stall = 0;
    double width = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        const protocol::Revision before = editor.shown_revision();
        stall = std::max(stall, editor.stall_of([&] {
            const Stopwatch watch;
            editor.session.document().edit("Edit", edit);
            editor.wait_until([&] { return editor.shown_revision() > before; });
            width = editor.session.render().picture()->shown.width();
            QApplication::sendPostedEvents(); // paints
            seconds.push_back(watch.seconds());
        }));
    }
    std::ranges::sort(seconds);
    state.counters = {{"median", seconds[seconds.size() / 2]},
                      {"slowest", seconds.back()},
                      {"stall", stall},
                      {"width", width}};
    state.SetLabel(editor.session.render().device()->device_name);
}

/// New images a second, while the model is dragged or the 3D view orbited.
void time_drag(benchmark::State& state, const std::string& device, const std::string& path, bool orbit) {
    constexpr double seconds = 3;
    Editor editor(device, path);
    int images = 0;
    const QObject listener;
    QObject::connect(&editor.session.render(), &LiveRender::seen, &listener,
                     [&](Eye eye) { images += orbit && eye == Eye::Observer ? 1 : 0; });
    QObject::connect(&editor.session.render(), &LiveRender::changed, &listener,
                     [&, last = editor.shown_revision()]() mutable {
                         images +=
                             std::exchange(last, editor.shown_revision()) != editor.shown_revision() ? 1 : 0;
                     });
    for ([[maybe_unused]] const auto iteration : state) {
        state.counters["stall"] = editor.stall_of([&] {
            if (orbit) QTest::mousePress(editor.window.windowHandle(), Qt::MiddleButton, {}, editor.centre());
            orbit ? editor.circle(seconds) : editor.grab_and_circle(seconds);
            if (orbit)
                QTest::mouseRelease(editor.window.windowHandle(), Qt::MiddleButton, {}, editor.centre());
            state.counters["images"] = images / seconds;
        });
    }
}

void add_crowd(Scene& scene) {
    constexpr int count = 50'000;
    constexpr int across = 250;
    for (int i = 0; i < count; ++i) {
        const auto [row, column] = std::div(i, across);
        const Vec3 place = Vec3{static_cast<float>(column), 0, static_cast<float>(row)} * (1.8F / across);
        scene.nodes.push_back({.id = "pebble-" + std::to_string(i),
                               .transform = {.translation = place - splat(0.9F), .scale = splat(0.002F)},
                               .mesh = "box"});
    }
}

/// The longest stall of each thing that one does to a large scene.
void time_crowd(benchmark::State& state, const std::string& device, const std::string& path) {
    Editor editor(device, path, add_crowd);
    QScrollBar* scroll = editor.window.findChild<QAbstractItemView*>("outliner.tree")->verticalScrollBar();
    const std::vector<std::pair<const char*, std::function<void()>>> deeds = {
        {"scroll",
         [&] {
             for (int step = 0; step <= 60; ++step, editor.wait(frame_seconds))
                 scroll->setValue(scroll->maximum() / 60 * step);
         }},
        {"drag one", [&] { editor.grab_and_circle(1); }},
        {"delete one", [&] { editor.press(Qt::Key_X); }},
        {"undo", [&] { editor.press(Qt::Key_Z, Qt::ControlModifier); }},
        {"select all", [&] { editor.press(Qt::Key_A); }},
        {"drag all", [&] { editor.grab_and_circle(1); }},
        {"select none", [&] { editor.press(Qt::Key_A, Qt::AltModifier); }},
        {"search", [&] {
             editor.press(Qt::Key_F, Qt::ControlModifier);
             for (const char key : std::string("pebble-42")) {
                 QTest::keyClick(editor.window.windowHandle(), key);
                 editor.wait(0.1);
             }
         }}};
    for ([[maybe_unused]] const auto iteration : state)
        for (const auto& [name, deed] : deeds)
            state.counters[std::string("stall: ") + name] = editor.stall_of(deed);
}

void run(const std::string& device, const std::string& path) {
    benchmark::RegisterBenchmark("edit/move", time_edit, device, path, move_model)->Iterations(21);
    benchmark::RegisterBenchmark("edit/colour", time_edit, device, path, paint_model)->Iterations(21);
    benchmark::RegisterBenchmark("drag/model", time_drag, device, path, false)->Iterations(1);
    benchmark::RegisterBenchmark("drag/orbit", time_drag, device, path, true)->Iterations(1);
    benchmark::RegisterBenchmark("crowd", time_crowd, device, path)->Iterations(1);
    benchmark::RunSpecifiedBenchmarks();
}

} // namespace

int main(int argc, char** argv) {
    return test::window_main(argc, argv,
                             [](const std::vector<std::string>& words) { run(words.at(0), words.at(1)); });
}
