// unsaved_editor WORKER SCENE: an editor that moves the scene's first node to X = 7 and waits to be killed.
#include "window/main_window.h"

#include <QApplication>

int main(int argc, char** argv) {
    using namespace raystack;
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("raystack");
    QApplication::setApplicationName("editor");
    gui::Session session({argv[1], "cpu", 1});
    gui::MainWindow window(session, {}, {1366, 768});
    window.use_settings();
    window.show();
    QObject::connect(&session, &gui::Session::opened, &window, [&] {
        session.document().edit("Move",
                                [](Scene& scene) { scene.nodes.front().transform.translation.x = 7; });
    });
    session.open(argv[2]);
    return QApplication::exec();
}
