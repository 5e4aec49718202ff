#include "gui/workshop.h"

#include "edit/items.h"

#include <QMenuBar>
#include <QTest>

namespace raystack::test {

Workshop::Workshop() {
    window.workspaces().enter(gui::Workspace::Editing);
    QApplication::processEvents();
}

void Workshop::start_from_the_front() {
    render();
    press(Qt::Key_1, Qt::KeypadModifier);
    wait_for_sight();
}

void Workshop::wait_for_sight() {
    wait_until([&] { return view_3d().is_current(); });
}

QPoint Workshop::position_of_point(const glm::dvec3& point) {
    return view_3d().projector().project(point).value().toPoint();
}

void Workshop::hover(QWidget& widget, QPoint position, Qt::KeyboardModifiers modifiers) {
    QCursor::setPos(widget.mapToGlobal(position));
    QWidget* top = widget.window();
    QTest::mouseEvent(QTest::MouseMove, top->windowHandle(), Qt::NoButton, modifiers,
                      widget.mapTo(top, position));
}

void Workshop::drag(QWidget& widget, Qt::MouseButton button, QPoint from, QPoint to,
                    Qt::KeyboardModifiers modifiers) {
    QWidget* top = widget.window();
    QTest::mousePress(top->windowHandle(), button, modifiers, widget.mapTo(top, from));
    for (const QPoint position : {(from + to) / 2, to})
        QTest::mouseEvent(QTest::MouseMove, top->windowHandle(), Qt::NoButton, modifiers,
                          widget.mapTo(top, position));
    QTest::mouseRelease(top->windowHandle(), button, modifiers, widget.mapTo(top, to));
}

void Workshop::press_keys(std::string_view keys) {
    for (const char key : keys) QTest::keyClick(window.windowHandle(), key == '\n' ? '\r' : key);
}

void Workshop::choose(const QString& id) {
    std::vector<QAction*> way{&find<QAction>(id)};
    const auto menu_of = [](const QAction* action) {
        return qobject_cast<QMenu*>(action->menu() != nullptr ? action->menu()->parent() : action->parent());
    };
    while (const QMenu* menu = menu_of(way.back())) way.push_back(menu->menuAction());

    click(*window.menuBar(), window.menuBar()->actionGeometry(way.back()).center());
    for (; way.size() > 1; way.pop_back()) {
        QMenu* menu = way.back()->menu();
        wait_until([&] { return menu->isVisible(); });
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(way[way.size() - 2]).center());
    }
    QApplication::processEvents();
}

const Node& Workshop::node(const Id& id) {
    return item_with(scene().nodes, id);
}

} // namespace raystack::test
