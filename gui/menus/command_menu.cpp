#include "menus/command_menu.h"

#include <utility>

namespace raystack::gui {

CommandMenu::CommandMenu(const QString& title, Session& session, QWidget* parent)
    : QMenu(title, parent), session_(session) {
    if (dynamic_cast<CommandMenu*>(parent) != nullptr) return;
    refresh_on(&session, &Session::shown_changed);
    refresh_on(&session.render(), &LiveRender::changed);
    refresh_on(&session.inspection(), &Inspection::capture_changed);
    refresh_on(&document().selection(), &Selection::changed);
    refresh_on(&document().history(), &QUndoStack::indexChanged);
    refresh_on(&document().history(), &QUndoStack::cleanChanged);
}

QAction* CommandMenu::add(const ActionSpec& spec, const Run& run, const Obstacle& obstacle) {
    return add_toggle(spec, {}, run, obstacle);
}

QAction* CommandMenu::add_toggle(const ActionSpec& spec, const std::function<bool()>& is_on, const Run& run,
                                 const Obstacle& obstacle) {
    QAction* action = add_action(this, spec);
    action->setCheckable(is_on != nullptr);
    action->setIconVisibleInMenu(is_on == nullptr);
    connect(action, &QAction::triggered, this, [this, run] {
        run();
        refresh();
    });
    return enter({action, obstacle, is_on});
}

CommandMenu* CommandMenu::add_menu(const ActionSpec& spec, const Obstacle& obstacle) {
    auto* submenu = submenus_.emplace_back(new CommandMenu(spec.text, session_, this));
    enter({describe(addMenu(submenu), spec), obstacle});
    return submenu;
}

CommandMenu::Obstacle CommandMenu::without_scene() const {
    return [this] { return QString(document().scene() ? "" : "Open a scene or a model first."); };
}

CommandMenu::Obstacle CommandMenu::without_selection() const {
    return [this] { return QString(document().selection().empty() ? "Select something first." : ""); };
}

QAction* CommandMenu::enter(Entry entry) {
    refresh_entry(entry);
    return entries_.emplace_back(std::move(entry)).action;
}

void CommandMenu::refresh_entry(Entry& entry) {
    const QString why_not = entry.obstacle ? entry.obstacle() : QString();
    if (std::exchange(entry.shown_obstacle, why_not) != why_not)
        set_available(entry.action, why_not.isEmpty(), why_not);
    if (entry.is_on) entry.action->setChecked(entry.is_on());
}

void CommandMenu::refresh() {
    for (Entry& entry : entries_) refresh_entry(entry);
    for (CommandMenu* submenu : submenus_) submenu->refresh();
}

} // namespace raystack::gui
