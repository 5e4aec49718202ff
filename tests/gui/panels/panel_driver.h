#pragma once

#include "edit/items.h"
#include "model/session.h"
#include "support/places.h"

#include <QWidget>

#include <gmock/gmock.h>

namespace raystack::test {

/// A window of panels over a real session, worked with mouse and key events. Like the editor's, it has
/// shortcuts on G, Esc, Home and Ctrl+Z.
class PanelDriver : public testing::Test {
protected:
    PanelDriver();

    /// A ball on a table, a floor of the same paint, a spot and a camera.
    static Scene small_scene();

    /// Puts it in the window, 300 pixels wide.
    void show(QWidget* panel, int height = 480);
    void open(Scene scene);
    void select(const std::vector<Id>& ids);
    static void wait_until(const std::function<bool()>& condition);

    template <class Widget = QWidget>
    Widget& find(const QString& name = {}) {
        auto* found = window.findChild<Widget*>(name);
        if (found == nullptr) throw std::runtime_error("there is no such widget: " + name.toStdString());
        return *found;
    }

    /// Scrolls it into sight, and returns its centre in the window.
    QPoint reach(const QString& name);
    void mouse_down(QPoint at, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void mouse_move(QPoint to, Qt::KeyboardModifiers modifiers = {});
    void mouse_up(QPoint at, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void click(QPoint at, Qt::KeyboardModifiers modifiers = {});
    void click(const QString& name) { click(reach(name)); }
    void right_click(QPoint at);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& text);

    /// Clicks the field, types, and presses Enter.
    void enter(const QString& name, const QString& text);
    /// Opens a combo box or a chooser, types the start of an option, and presses Enter.
    void choose(const QString& name, const QString& option);
    /// What a chooser offers.
    std::vector<std::string> options_of(const QString& name);
    /// Clicks the button, and types the path into the dialog that it opens.
    void choose_file(const QString& name, const std::filesystem::path& path);

    /// Empty if it is not in sight.
    std::string label(const QString& name);
    std::string tooltip(const QString& name) { return find(name).toolTip().toStdString(); }
    /// The texts of the placeholders in sight.
    std::string placeholder();

    gui::Document& document() { return session.document(); }
    const Scene& scene() { return *document().scene(); }
    const Node& node(const Id& id) { return item_with(scene().nodes, id); }
    const Material& material(const Id& id) { return item_with(scene().materials, id); }
    int steps() { return document().history().index(); }
    std::string last_step() { return document().history().undoText().toStdString(); }
    void undo() { press(Qt::Key_Z, Qt::ControlModifier); }

    ScratchFolder folder;
    gui::Session session;
    QWidget window;
    std::string warnings;
    int shortcuts = 0; ///< how often G, Esc or Home has reached the window
};

} // namespace raystack::test
