#pragma once

#include "menus/actions.h"
#include "model/session.h"

#include <QMenu>

#include <functional>

namespace raystack::gui {

/// A menu whose entries keep themselves in step with the session: enabled or not, and checked or not.
class CommandMenu : public QMenu {
public:
    using Run = std::function<void()>;

    /// Why an entry cannot be used now. Empty if it can.
    using Obstacle = std::function<QString()>;

    CommandMenu(const QString& title, Session& session, QWidget* parent);

    QAction* add(const ActionSpec& spec, const Run& run, const Obstacle& obstacle = {});
    QAction* add_toggle(const ActionSpec& spec, const std::function<bool()>& is_on, const Run& run,
                        const Obstacle& obstacle = {});
    CommandMenu* add_menu(const ActionSpec& spec, const Obstacle& obstacle = {});

    /// For state that is not the session's. It reaches the submenus too.
    template <class Sender, class Signal>
    void refresh_on(const Sender* sender, Signal signal) {
        connect(sender, signal, this, &CommandMenu::refresh);
    }

    Obstacle without_scene() const;
    Obstacle without_selection() const;

protected:
    Session& session() const { return session_; }
    Document& document() const { return session_.document(); }

private:
    struct Entry {
        QAction* action;
        Obstacle obstacle;
        std::function<bool()> is_on;
        QString shown_obstacle;
    };

    QAction* enter(Entry entry);
    static void refresh_entry(Entry& entry);
    void refresh();

    Session& session_;
    std::vector<Entry> entries_;
    std::vector<CommandMenu*> submenus_;
};

} // namespace raystack::gui
