#pragma once

#include "gui/ball_scene.h"
#include "support/places.h"
#include "views/render_view.h"
#include "window/main_window.h"

#include <gmock/gmock.h>

#include <functional>

class QTreeView;

namespace raystack::test {

/// The real window over a real worker, worked with mouse and key events.
class Driver : public testing::Test {
protected:
    Driver();

    /// Runs the event loop until the condition holds. Throws if it never does.
    static void wait_until(const std::function<bool()>& condition);

    /// Opens `ball_scene`, and waits for a first picture.
    void start(const gui::SceneAdjustment& adjust = {});
    /// The same, and for the last.
    void render(const gui::SceneAdjustment& adjust = {});
    void wait_for_render();
    void wait_for_capture();

    /// Waits until it has been replaced, or given up on.
    void kill_worker();

    QPoint position_of(Pixel pixel);
    /// Clicks it, and waits for its capture.
    void pick(Pixel pixel);

    static void click(QWidget& widget, QPoint position);
    static void click_row(QTreeView& view, int row);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    void type(const QString& text);
    /// Presses the shortcut, and types the path into the file dialog that it opens.
    void choose_file(Qt::Key key, const std::filesystem::path& path);

    /// The window's first widget of that type and name, below `parent` if one is given.
    template <class Widget>
    Widget& find(const QString& name = {}, const QObject* parent = nullptr) {
        auto* found = (parent != nullptr ? parent : &window)->findChild<Widget*>(name);
        if (found == nullptr)
            throw std::runtime_error("the window has no such widget: " + name.toStdString());
        return *found;
    }

    /// Empty if the label is not in sight.
    std::string label(const QString& name, const QObject* parent = nullptr);
    std::string notices();

    gui::RenderView& view() { return find<gui::RenderView>(); }
    gui::Inspection& inspection() { return session.inspection(); }
    const protocol::Frame& frame() { return session.render().picture()->frame; }

    ScratchFolder folder;
    gui::Session session;
    gui::MainWindow window;
};

} // namespace raystack::test
