#pragma once

#include "gui/driver.h"
#include "views/observer_view.h"

namespace raystack::test {

/// The window in its Edit workspace, with the means to work the 3D view.
class Workshop : public Driver {
protected:
    Workshop();

    /// Opens `ball_scene` and looks at it from the front, so that X runs right and Y up.
    void start_from_the_front();

    /// Until the 3D view shows the scene as it is now.
    void wait_for_sight();

    /// Where the 3D view shows that point.
    QPoint position_of_point(const glm::dvec3& point);

    static void hover(QWidget& widget, QPoint position, Qt::KeyboardModifiers modifiers = {});
    static void drag(QWidget& widget, Qt::MouseButton button, QPoint from, QPoint to,
                     Qt::KeyboardModifiers modifiers = {});

    /// Sends each character to the window as a key.
    void press_keys(std::string_view keys);

    /// Opens the menus that lead to the action, and clicks it.
    void choose(const QString& id);

    gui::ObserverView& view_3d() { return find<gui::ObserverView>(); }
    gui::Document& document() { return session.document(); }
    const Scene& scene() { return *document().scene(); }
    const Node& node(const Id& id);
    const std::vector<Id>& selected() { return document().selection().ids(); }
};

} // namespace raystack::test
