#include "gui/driver.h"

#include "style/text.h"
#include "window/notice_bar.h"

#include <QApplication>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QTest>
#include <QTreeView>

#include <csignal>

namespace raystack::test {

Driver::Driver()
    : session({RAYSTACK_BIN_DIR "/raystack", "cpu", 1}), window(session, source_path("scenes"), {1366, 768}) {
    window.workspaces().enter(gui::Workspace::Inspecting);
    window.show();
    wait_until([&] { return window.isActiveWindow(); });
}

void Driver::wait_until(const std::function<bool()>& condition) {
    constexpr int hung_ms = 120'000;
    if (!QTest::qWaitFor(condition, hung_ms)) throw std::runtime_error("what the test waited for never came");
    QApplication::processEvents();
}

void Driver::start(const gui::SceneAdjustment& adjust) {
    session.open(folder.write("ball.rscene", ball_scene), adjust);
    wait_until([&] { return !session.opening(); });
    if (!session.document().scene()) throw std::runtime_error(notices());
    wait_until([&] { return session.render().can_capture(); });
}

void Driver::render(const gui::SceneAdjustment& adjust) {
    start(adjust);
    wait_for_render();
}

void Driver::wait_for_render() {
    wait_until([&] { return session.render().state() == gui::RenderState::Finished; });
}

void Driver::wait_for_capture() {
    wait_until([&] {
        return !session.render().capturing() && inspection().capture() != nullptr && !inspection().outdated();
    });
}

void Driver::kill_worker() {
    const qint64 id = session.render().worker_id();
    ASSERT_GT(id, 0);
    ASSERT_EQ(kill(static_cast<pid_t>(id), SIGKILL), 0);
    wait_until([&] {
        return session.render().worker_id() != id || session.render().state() == gui::RenderState::Failed;
    });
}

QPoint Driver::position_of(Pixel pixel) {
    return view().viewport().rect_of(pixel).center().toPoint();
}

void Driver::pick(Pixel pixel) {
    click(view(), position_of(pixel));
    wait_for_capture();
}

void Driver::click(QWidget& widget, QPoint position) {
    QWidget* top = widget.window();
    QTest::mouseClick(top->windowHandle(), Qt::LeftButton, {}, widget.mapTo(top, position));
}

void Driver::click_row(QTreeView& view, int row) {
    const QModelIndex index = view.model()->index(row, 0);
    view.scrollTo(index);
    click(*view.viewport(), view.visualRect(index).center());
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(window.windowHandle(), key, modifiers);
}

void Driver::type(const QString& text) {
    QTest::keyClicks(window.focusWidget(), text);
}

void Driver::choose_file(Qt::Key key, const std::filesystem::path& path) {
    press(key, Qt::ControlModifier);
    QWidget* field = find<QFileDialog>().focusWidget();
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(field, gui::from_path(path));
    QTest::keyClick(field, Qt::Key_Return);
    wait_until([&] { return window.findChild<QFileDialog*>() == nullptr; });
    window.activateWindow(); // there is no window manager to do it
    wait_until([&] { return window.isActiveWindow() && !session.opening(); });
}

std::string Driver::label(const QString& name, const QObject* parent) {
    const auto& found = find<QLabel>(name, parent);
    return found.isVisible() ? found.text().toStdString() : "";
}

std::string Driver::notices() {
    const auto& list = find<QListWidget>({}, &find<gui::NoticeBar>());
    std::string text;
    for (int row = 0; list.isVisible() && row < list.count(); ++row)
        text += list.item(row)->text().toStdString() + "\n";
    return text;
}

} // namespace raystack::test
