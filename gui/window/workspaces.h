#pragma once

#include "window/dock.h"

#include <QMainWindow>

#include <array>

class QSplitter;

namespace raystack::gui {

enum class Workspace {
    Editing,   ///< both views and every panel
    Inspecting ///< the Render view, with the room given to the capture
};

/// Where the docks and views stand. Each workspace has its own arrangement, which is kept between runs.
class Workspaces : public QObject {
    Q_OBJECT
public:
    /// `views` holds the 3D view and then the Render view.
    Workspaces(QMainWindow& window, QSplitter& views);

    Workspace current() const { return current_; }
    void enter(Workspace workspace);

    /// Puts the current one back as it first was, for the window's present size.
    void reset();

    bool shows_3d_view() const;
    void show_3d_view(bool shown);

    /// From and to the user's settings, with the window's size and place.
    void restore();
    void save();

Q_SIGNALS:
    void changed();

private:
    struct Arrangement {
        QByteArray docks;
        QByteArray views;
        bool with_3d_view = true;
    };

    Dock* dock(const char* name) const;
    /// Tabs those docks together, with the first in front.
    void stack(Qt::DockWidgetArea area, std::initializer_list<const char*> names, bool shown = true);
    void note_current();
    void arrange_current();
    void arrange_for_editing();
    void arrange_for_inspecting();

    QMainWindow& window_;
    QSplitter& views_;

    Workspace current_ = Workspace::Editing;
    std::array<Arrangement, 2> arrangements_;
};

} // namespace raystack::gui
