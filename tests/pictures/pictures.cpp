// Makes the manual's pictures by working the real window. `./run pictures` calls it.
//
//     raystack_pictures SCENES_FOLDER OUTPUT_FOLDER
#include "gui/scripted_editor.h"
#include "style/theme.h"
#include "support/error.h"
#include "views/observer_view.h"

#include <QAction>
#include <QTabBar>

#include <cstdio>

namespace {

using namespace raystack;
using namespace gui;
namespace fs = std::filesystem;

class Studio : public test::ScriptedEditor {
public:
    Studio(const fs::path& scenes, fs::path output, QSize size)
        : ScriptedEditor("auto", size, scenes), output_(std::move(output)) {}

    ObserverView& view_3d() const { return *window.findChild<ObserverView*>(); }
    void choose(const QString& id) const { window.findChild<QAction*>(id)->trigger(); }

    void settle() {
        wait_until([&] {
            return session.render().state() == RenderState::Finished && !session.render().capturing() &&
                   (!view_3d().isVisible() || view_3d().is_current());
        });
        wait(0.3); // for the outline and the panels
    }

    void save(const char* name, QWidget& widget) {
        settle();
        if (!widget.grab().save(from_path(output_ / name))) throw InputError("cannot write", output_ / name);
    }

private:
    fs::path output_;
};

void picture_workspaces(const fs::path& scenes, const fs::path& output) {
    Studio studio(scenes, output, MainWindow::preferred_size);
    studio.open(scenes / "hall.rscene", [](Scene& scene) { scene.settings.spp = 64; });
    studio.session.document().selection().set({"blue-knot"});
    studio.view_3d().navigate(
        [](Observer& observer) { observer.frame({{-2.4F, 0, -3}, {2.4F, 2.4F, 3}}, 1.2); });
    studio.settle();
    studio.session.pick({480, 270});
    studio.save("editing.png", studio.window);
    studio.choose("window.inspect");
    studio.save("inspecting.png", studio.window);
}

void picture_transform(const fs::path& scenes, const fs::path& output) {
    Studio studio(scenes, output, {1366, 768});
    studio.choose("file.new");
    studio.wait_until([&] { return studio.session.render().picture().has_value(); });
    studio.session.document().selection().set({"box"});
    studio.hover(studio.centre_of("3d_view") + QPoint(110, -40));
    for (const Qt::Key key : {Qt::Key_R, Qt::Key_Z, Qt::Key_3, Qt::Key_0}) studio.press(key);
    studio.save("transform.png", *studio.window.centralWidget());
    studio.press(Qt::Key_Escape);
}

void picture_material(const fs::path& scenes, const fs::path& output) {
    Studio studio(scenes, output, {1366, 768});
    studio.open(scenes / "box.rscene", [](Scene& scene) { scene.settings.spp = 1024; });
    studio.session.document().selection().set({"gold-knot"});
    studio.window.findChild<QTabBar*>("property_tabs")->setCurrentIndex(1);
    for (const char* id : {"view.ray_tree", "view.values", "view.ray_stack", "view.throughput", "view.log"})
        studio.window.findChild<QWidget*>(QString(id) + ".dock")->hide();
    for (const char* id :
         {"gizmo.rotate", "tool.select", "view.frame_selected", "view.zoom_out", "view.zoom_out"})
        studio.choose(id);
    studio.save("material.png", studio.window);
}

} // namespace

int main(int argc, char** argv) {
    try {
        const std::vector<std::string> words(argv + 1, argv + argc);
        qputenv("QT_QPA_PLATFORM", "offscreen");
        const QApplication application(argc, argv);
        apply_theme();
        picture_workspaces(words.at(0), words.at(1));
        picture_transform(words.at(0), words.at(1));
        picture_material(words.at(0), words.at(1));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "raystack_pictures: %s\n", error.what());
        return 1;
    }
}
