#include "gui/panels/panel_driver.h"

#include "scene/shapes.h"
#include "style/text.h"

#include <QApplication>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QListView>
#include <QScrollArea>
#include <QShortcut>
#include <QTest>

namespace raystack::test {

PanelDriver::PanelDriver() : session({RAYSTACK_BIN_DIR "/raystack", "cpu", 1}) {
    (new QHBoxLayout(&window))->setContentsMargins({});
    for (const Qt::Key key : {Qt::Key_G, Qt::Key_Escape, Qt::Key_Home})
        QObject::connect(new QShortcut(QKeySequence(key), &window), &QShortcut::activated,
                         [this] { ++shortcuts; });
    QObject::connect(new QShortcut(QKeySequence("Ctrl+Z"), &window), &QShortcut::activated,
                     &document().history(), &QUndoStack::undo);
    QObject::connect(&document(), &gui::Document::refused, &window,
                     [this](const QString& why) { warnings += why.toStdString(); });
}

Scene PanelDriver::small_scene() {
    return {
        .settings = {.width = 16, .height = 8, .spp = 1},
        .materials = {{.id = "paint"}, {.id = "glass", .roughness = 0.25F, .transmission = 1}},
        .meshes = {{.id = "sphere", .shape = Shape::Sphere},
                   {.id = "plane", .shape = Shape::Plane, .asset = tessellate(Shape::Plane, 64)}},
        .nodes = {
            {.id = "floor", .mesh = "plane", .materials = {"paint"}},
            {.id = "table", .transform = {.translation = {0, 1, 0}}, .mesh = "plane", .materials = {"paint"}},
            {.id = "ball", .parent = "table", .mesh = "sphere", .materials = {"glass"}},
            {.id = "lamp", .light = Light{.type = LightType::Spot}},
            {.id = "eye", .transform = {.translation = {0, 0, 5}}, .camera = Camera{}}}};
}

void PanelDriver::show(QWidget* panel, int height) {
    panel->setFixedSize(300, height);
    window.layout()->addWidget(panel);
    window.show();
    window.activateWindow();
    wait_until([&] { return window.isActiveWindow(); });
}

void PanelDriver::open(Scene scene) {
    document().reset(folder / "test.rscene", std::make_shared<const Scene>(std::move(scene)));
    QApplication::processEvents();
}

void PanelDriver::select(const std::vector<Id>& ids) {
    document().selection().set(ids);
    QApplication::processEvents();
}

void PanelDriver::wait_until(const std::function<bool()>& condition) {
    constexpr int hung_ms = 120'000;
    if (!QTest::qWaitFor(condition, hung_ms)) throw std::runtime_error("what the test waited for never came");
    QApplication::processEvents();
}

QPoint PanelDriver::reach(const QString& name) {
    for (int level = 0; level < 5; ++level) QApplication::processEvents(); // layouts settle a level at a time
    QWidget& widget = find(name);
    if (!widget.isVisible()) throw std::runtime_error("this is not in sight: " + name.toStdString());
    for (QScrollArea* area : window.findChildren<QScrollArea*>()) area->ensureWidgetVisible(&widget);
    return widget.mapTo(&window, QPoint(std::min(widget.width() / 2, 30), widget.height() / 2));
}

void PanelDriver::mouse_down(QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    QTest::mousePress(window.windowHandle(), button, modifiers, at);
}

void PanelDriver::mouse_move(QPoint to, Qt::KeyboardModifiers modifiers) {
    QTest::mouseEvent(QTest::MouseMove, window.windowHandle(), Qt::NoButton, modifiers, to);
}

void PanelDriver::mouse_up(QPoint at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    QTest::mouseRelease(window.windowHandle(), button, modifiers, at);
}

void PanelDriver::click(QPoint at, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, modifiers, at);
}

void PanelDriver::right_click(QPoint at) {
    QTest::mouseClick(window.windowHandle(), Qt::RightButton, {}, at);
}

void PanelDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(window.windowHandle(), key, modifiers);
}

void PanelDriver::type(const QString& text) {
    for (const QChar letter : text)
        QTest::sendKeyEvent(QTest::Click, window.windowHandle(),
                            static_cast<Qt::Key>(letter.toUpper().unicode()), QString(letter), {});
}

void PanelDriver::enter(const QString& name, const QString& text) {
    click(name);
    type(text);
    press(Qt::Key_Return);
}

void PanelDriver::choose(const QString& name, const QString& option) {
    enter(name, option);
    window.activateWindow(); // there is no window manager to do it
    wait_until([&] { return window.isActiveWindow(); });
}

std::vector<std::string> PanelDriver::options_of(const QString& name) {
    click(name);
    const QAbstractItemModel& list = *QApplication::activePopupWidget()->findChild<QListView*>()->model();
    std::vector<std::string> options(list.rowCount());
    for (int row = 0; row < list.rowCount(); ++row)
        options[row] = list.index(row, 0).data().toString().toStdString();
    press(Qt::Key_Escape);
    return options;
}

void PanelDriver::choose_file(const QString& name, const std::filesystem::path& path) {
    click(name);
    QWidget* field = find<QFileDialog>().focusWidget();
    QTest::keyClicks(field, gui::from_path(path));
    QTest::keyClick(field, Qt::Key_Return);
    wait_until([&] { return window.findChild<QFileDialog*>() == nullptr; });
    window.activateWindow();
    wait_until([&] { return window.isActiveWindow(); });
}

std::string PanelDriver::label(const QString& name) {
    const auto& found = find<QLabel>(name);
    return found.isVisible() ? found.text().toStdString() : "";
}

std::string PanelDriver::placeholder() {
    std::string text;
    for (const QLabel* found : window.findChildren<QLabel*>("placeholder"))
        if (found->isVisible()) text += found->text().toStdString();
    return text;
}

} // namespace raystack::test
