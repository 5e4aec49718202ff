// Makes the manual's pictures by working the real window. `./run pictures` calls it.
//
//     raystack_pictures SCENES_FOLDER OUTPUT_FOLDER [--draft] [GROUP...]
//
// The groups are listed in `groups`; without any, all are made. "programs" builds two examples, so it needs
// what `raystack probe` does. --draft takes few samples where the manual quotes no numbers.
#include "gui/scripted_editor.h"
#include "panels/row_view.h"
#include "style/theme.h"
#include "support/error.h"
#include "views/observer_view.h"
#include "window/dock.h"

#include <QAbstractButton>
#include <QAction>
#include <QLabel>
#include <QLineEdit>
#include <QSplitter>
#include <QTabBar>

#include <algorithm>
#include <array>
#include <cstdio>

namespace {

using namespace raystack;
using namespace gui;
namespace fs = std::filesystem;

struct Order {
    fs::path scenes;
    fs::path output;
    bool draft = false;

    int samples(int wanted) const { return draft ? 2 : wanted; }
};

class Studio : public test::ScriptedEditor {
public:
    Studio(const Order& order, QSize size)
        : ScriptedEditor("auto", size, order.scenes), output_(order.output) {}

    template <class Object>
    Object& find(const QString& id) const {
        auto* found = window.findChild<Object*>(id);
        if (found == nullptr) throw InputError("the window has no " + id.toStdString());
        return *found;
    }

    ObserverView& view_3d() const { return *window.findChild<ObserverView*>(); }
    void choose(const QString& id) const { find<QAction>(id).trigger(); }
    void reveal(const QString& dock) const { static_cast<Dock&>(find<QDockWidget>(dock + ".dock")).reveal(); }

    void wait_for_text(const QString& label, const QString& part) {
        wait_until([&] { return find<QLabel>(label).text().contains(part); });
    }

    void click_row(const QString& id, int row) {
        auto& list = find<RowView>(id);
        const QModelIndex index = list.model()->index(row, 0);
        list.scrollTo(index);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(index).center());
    }

    void settle() {
        wait_until([&] {
            if (session.program().active()) return !session.program().busy();
            return session.render().state() == RenderState::Finished && !session.render().capturing() &&
                   (!view_3d().isVisible() || view_3d().is_current());
        });
        if (session.program().has_failed()) throw DeviceError(session.program().status().toStdString());
        wait(0.3); // for the outline and the panels
    }

    /// Complains unless the docks are where docs/debugging.md says. An empty name stands for any step.
    void expect_step(Pixel pixel, const std::string& name) {
        settle();
        const Site* site = session.inspection().site();
        if (session.picked() == pixel && site != nullptr && (name.empty() || site->name == name)) return;
        const Pixel picked = session.picked().value_or(Pixel{-1, -1});
        std::fprintf(stderr, "docs/debugging.md expects pixel %d,%d %s, but the hunt is at %d,%d %s\n",
                     pixel.x, pixel.y, name.c_str(), picked.x, picked.y,
                     site != nullptr ? site->name.c_str() : "");
    }

    void save(const char* name, QWidget& widget) {
        settle();
        if (!widget.grab().save(from_path(output_ / name))) throw InputError("cannot write", output_ / name);
    }

private:
    fs::path output_;
};

void picture_workspaces(const Order& order) {
    Studio studio(order, MainWindow::preferred_size);
    studio.open(order.scenes / "hall.rscene", [&](Scene& scene) { scene.settings.spp = order.samples(64); });
    studio.session.document().selection().set({"blue-knot"});
    studio.view_3d().navigate(
        [](Observer& observer) { observer.frame({{-2.4F, 0, -3}, {2.4F, 2.4F, 3}}, 1.2); });
    studio.settle();
    studio.session.pick({480, 270});
    studio.save("editing.png", studio.window);
    studio.choose("window.inspect");
    studio.save("inspecting.png", studio.window);
}

void picture_transform(const Order& order) {
    Studio studio(order, {1366, 768});
    studio.choose("file.new");
    studio.wait_until([&] { return studio.session.render().picture().has_value(); });
    if (order.draft)
        studio.session.document().edit("Draft", [&](Scene& scene) { scene.settings.spp = order.samples(0); });
    studio.session.document().selection().set({"box"});
    studio.hover(studio.centre_of("3d_view") + QPoint(110, -40));
    for (const Qt::Key key : {Qt::Key_R, Qt::Key_Z, Qt::Key_3, Qt::Key_0}) studio.press(key);
    studio.save("transform.png", *studio.window.centralWidget());
    studio.press(Qt::Key_Escape);
}

void picture_material(const Order& order) {
    Studio studio(order, {1366, 768});
    studio.open(order.scenes / "box.rscene", [&](Scene& scene) { scene.settings.spp = order.samples(1024); });
    studio.session.document().selection().set({"gold-knot"});
    studio.window.findChild<QTabBar*>("property_tabs")->setCurrentIndex(1);
    for (QDockWidget* dock : studio.window.findChildren<QDockWidget*>())
        if (studio.window.dockWidgetArea(dock) == Qt::BottomDockWidgetArea) dock->hide();
    for (const char* id :
         {"gizmo.rotate", "tool.select", "view.frame_selected", "view.zoom_out", "view.zoom_out"})
        studio.choose(id);
    studio.save("material.png", studio.window);
}

constexpr QSize hunting_size{1440, 900};

void picture_firefly(const Order& order) {
    constexpr Pixel firefly{361, 217};
    Studio studio(order, hunting_size);
    studio.open(order.scenes / "box.rscene", [](Scene& scene) {
        scene.settings.width = 480;
        scene.settings.height = 320;
        scene.settings.spp = 32;
    });
    studio.choose("window.inspect");
    studio.settle();
    studio.press(Qt::Key_F9, Qt::ShiftModifier);
    studio.wait_for_text("outliers.status", "at 32 spp");
    studio.click_row("outliers", 6);
    studio.expect_step(firefly, "emission");
    studio.save("firefly-outliers.png", studio.window);

    studio.press(Qt::Key_F, Qt::ShiftModifier);
    studio.press(Qt::Key_F10);
    studio.press(Qt::Key_F10);
    studio.expect_step(firefly, "mis_weight");
    studio.reveal("view.why_colour");
    static_cast<QSplitter*>(studio.view_3d().parentWidget()->parentWidget())->setSizes({5000, 2000});
    studio.settle();
    studio.view_3d().navigate(
        [](Observer& observer) { observer.frame({{-0.7F, 0.2F, -0.8F}, {1, 1.8F, 0.4F}}, 1.1); });
    studio.settle();
    studio.save("firefly-rays.png", studio.window);

    studio.choose("view.3d");
    studio.reveal("view.ray_tree");
    const SharedCapture unclamped = studio.session.inspection().analysed();
    studio.find<QAbstractButton>("outliers.clamp").click();
    studio.wait_until([&] { return studio.session.inspection().analysed() != unclamped; });
    studio.settle();
    studio.press(Qt::Key_F5, Qt::ControlModifier);
    QTest::keyClicks(&studio.find<QLineEdit>("condition"), "clamp_factor");
    studio.press(Qt::Key_F5);
    studio.expect_step(firefly, "clamp_factor");
    studio.save("firefly-cured.png", studio.window);
}

void picture_stack(const Order& order) {
    Studio studio(order, hunting_size);
    studio.open(order.scenes / "hall.rscene", [](Scene& scene) {
        scene.settings.stack = 3;
        scene.settings.spp = 4;
    });
    studio.choose("window.inspect");
    studio.settle();
    studio.press(Qt::Key_F9);
    studio.wait_for_text("findings.status", "1 finding in the whole frame");
    studio.click_row("findings", 0);
    studio.expect_step({916, 8}, "");
    studio.reveal("view.ray_stack");
    studio.save("stack-finding.png", studio.window);

    studio.session.document().edit("Stack size", [](Scene& scene) { scene.settings.stack = 16; });
    studio.choose("layer.stack-high-water");
    studio.reveal("view.findings");
    studio.wait_for_text("findings.status", "No findings in the whole frame");
    studio.save("stack-layer.png", studio.window);
}

void picture_programs(const Order& order) {
    Studio studio(order, hunting_size);
    studio.choose("file.example.local_overrun");
    studio.expect_step({90, 50}, "");
    studio.save("program-finding.png", studio.window);

    studio.choose("file.example.fused_cutoff");
    studio.expect_step({75, 82}, "transmitted");
    studio.save("program-compare.png", studio.window);
}

struct Group {
    const char* name;
    void (*make)(const Order&);
};

constexpr std::array<Group, 6> groups{{{"workspaces", picture_workspaces},
                                       {"transform", picture_transform},
                                       {"material", picture_material},
                                       {"firefly", picture_firefly},
                                       {"stack", picture_stack},
                                       {"programs", picture_programs}}};

void make_pictures(const std::vector<std::string>& words) {
    if (words.size() < 2) throw InputError("give the folder of scenes, and one for the pictures");
    std::vector<std::string> names(words.begin() + 2, words.end());
    const Order order{words[0], words[1], std::erase(names, "--draft") > 0};
    for (const std::string& name : names)
        if (std::ranges::find(groups, name, &Group::name) == groups.end())
            throw InputError("there is no group " + name);
    for (const Group& group : groups)
        if (names.empty() || std::ranges::count(names, group.name) > 0) group.make(order);
}

} // namespace

int main(int argc, char** argv) {
    try {
        const std::vector<std::string> words(argv + 1, argv + argc);
        qputenv("QT_QPA_PLATFORM", "offscreen");
        const QApplication application(argc, argv);
        apply_theme();
        make_pictures(words);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "raystack_pictures: %s\n", error.what());
        return 1;
    }
}
