#pragma once

#include "screenshots/background_render.h"
#include "screenshots/shot_saver.h"

namespace raystack::gui {

class Plot;

/// What the user asks of screenshots, with the dialogs and questions that go with it.
class Screenshots : public QObject {
    Q_OBJECT
public:
    enum class Fate { Ask, Copy, Number };

    /// It belongs to the window.
    Screenshots(Session& session, const std::filesystem::path& examples, QWidget& window);

    ShotSaver& saver() { return saver_; }
    BackgroundRender& background() { return background_; }

    /// As it is drawn now, in the screen's own pixels. Menus and dialogs are windows of their own, so none
    /// shows.
    Shot grab(QWidget& widget) const;

    /// The film, as soon as there is one of the scene as it is: never a preview.
    void shoot_render(Fate fate);

    /// `title` is "3D View", for one.
    void shoot(QWidget& widget, const QString& title, Fate fate);
    void shoot(const Plot& plot, Fate fate);

    void ask_to_render();

    /// For a close event. If it is false, the window is closed later, provided the user agrees.
    bool may_close();

Q_SIGNALS:
    /// For the status bar.
    void copied(const QString& message);

private:
    void with_film(const std::function<void(const Shot&)>& use);
    void serve_waiting();
    void deliver(const Shot& shot, const QString& title, Fate fate);
    void copy(const Shot& shot, const QString& title);

    Session& session_;
    QWidget& window_;
    ShotSaver saver_;
    BackgroundRender background_;
    std::vector<std::function<void(const Shot&)>> waiting_; ///< for a film
};

/// "3d-view", for "3D View".
QString slug_of(const QString& title);

} // namespace raystack::gui
