#include "gui/files/desk.h"

#include "style/text.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPointer>
#include <QPushButton>
#include <QTest>
#include <QWindow>

namespace raystack::test {

namespace fs = std::filesystem;

void Desk::open(const fs::path& file) {
    session.open(file);
    settle();
}

fs::path Desk::write_room() {
    folder.write("room/leaf.obj", triangle_obj);
    write_image("room/maps/red.png", Qt::red);
    return folder.write("room/room.rscene", R"({
      "format": "raystack-scene", "version": 1, "settings": {"width": 24, "height": 16, "spp": 1},
      "textures": [{"id": "red", "file": "maps/red.png"}],
      "materials": [{"id": "paint", "base_color_texture": "red"}],
      "meshes": [{"id": "leaf", "file": "leaf.obj"}, {"id": "twin", "file": "leaf.obj"}],
      "nodes": [{"id": "ball", "mesh": "leaf", "materials": ["paint"]},
                {"id": "camera", "translation": [0, 0, 5], "camera": {}}]})");
}

fs::path Desk::write_image(std::string_view name, const QColor& color) {
    QImage image(2, 2, QImage::Format_RGB32);
    image.fill(color);
    fs::path path = folder.write(name, "");
    image.save(gui::from_path(path));
    return path;
}

void Desk::nudge_ball(char metres) {
    const float before = ball_x();
    document().selection().set({"ball"});
    hover(view_3d(), view_3d().rect().center());
    press_keys(std::string("gx") + metres + "\n");
    ASSERT_NE(ball_x(), before);
}

void Desk::type_path(const fs::path& path) {
    wait_until([&] { return window.findChild<QFileDialog*>() != nullptr; });
    auto& dialog = find<QFileDialog>();
    auto* field = &find<QLineEdit>("fileNameEdit", &dialog);
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, gui::from_path(path));
    QTest::keyClick(field, Qt::Key_Return);
    wait_for_closing(dialog);
}

std::string Desk::question() {
    wait_until([&] { return window.findChild<QMessageBox*>() != nullptr; });
    return find<QMessageBox>().text().toStdString();
}

void Desk::answer(const QString& id) {
    question();
    auto& box = find<QMessageBox>();
    QTest::mouseClick(&find<QPushButton>(id, &box), Qt::LeftButton);
    wait_for_closing(box);
}

void Desk::wait_for_closing(QWidget& dialog) {
    wait_until([open = QPointer(&dialog)] { return open.isNull(); });
    if (asking() || !window.isVisible()) return;
    window.activateWindow(); // there is no window manager to do it
    wait_until([&] { return window.isActiveWindow() || asking() || !window.isVisible(); });
}

void Desk::push(const QString& id) {
    auto& button = find<QPushButton>(id);
    if (!button.isVisible()) wait_until([&] { return button.isVisible(); });
    QTest::mouseClick(&button, Qt::LeftButton);
}

void Desk::drop(const std::vector<fs::path>& dropped) {
    QList<QUrl> urls;
    for (const fs::path& file : dropped) urls << QUrl::fromLocalFile(gui::from_path(file));
    QMimeData data;
    data.setUrls(urls);
    const QPoint position = view().mapTo(&window, view().rect().center());
    QDragEnterEvent enter(position, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QDropEvent release(position, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &enter);
    QApplication::sendEvent(window.windowHandle(), &release);
    EXPECT_EQ(release.dropAction(), Qt::CopyAction);
    QApplication::processEvents();
}

void Desk::settle() {
    const auto idle = [&] {
        return !session.opening() && !files().importer.reading().file() && !files().assets.reading().file() &&
               !files().saver.busy();
    };
    do {
        wait_until(idle);
        bool drained = false;
        files().disk.after([&] { drained = true; });
        wait_until([&] { return drained; });
    } while (!idle());
}

void Desk::save() {
    press(Qt::Key_S, Qt::ControlModifier);
    settle();
}

std::string Desk::title() {
    return window.windowHandle()->title().toStdString();
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    return std::string(text).replace(text.find(from), from.size(), to);
}

} // namespace raystack::test
