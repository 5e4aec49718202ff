// The window's menus. Every action lives in one of them; tool bars and context menus borrow them by id.
#pragma once

#include "menus/command_menu.h"
#include "tools/tool_options.h"

namespace raystack::gui {

class FileCommands;
class ObserverView;
class OutlinerPanel;
class RenderView;
class Screenshots;

/// What the menus act on.
struct Workbench {
    Session& session;
    ToolOptions& options;
    ObserverView& observer_view;
    RenderView& render_view;
    OutlinerPanel& outliner;
    QWidget& window;
    FileCommands& files;
    Screenshots& screenshots;
};

/// `examples` is the folder of bundled scenes.
QMenu* make_file_menu(const Workbench& bench, const std::filesystem::path& examples);
QMenu* make_edit_menu(const Workbench& bench);
QMenu* make_select_menu(const Workbench& bench);
QMenu* make_add_menu(const Workbench& bench);
QMenu* make_object_menu(const Workbench& bench);
QMenu* make_render_menu(const Workbench& bench);
QMenu* make_view_menu(const Workbench& bench);
QMenu* make_help_menu(const Workbench& bench);

/// An entry that sets one of the tool options, and is checked while it has that value.
template <class Member, class Given>
void add_choice(CommandMenu& menu, ToolOptions& options, const ActionSpec& spec,
                Member ToolOptions::State::* member, Given value) {
    menu.add_toggle(
        spec, [&options, member, value] { return options.get(member) == value; },
        [&options, member, value] { options.set(member, value); });
}

/// An entry that swaps one of the tool options between two values, and is checked at the first.
template <class Member>
void add_switch(CommandMenu& menu, ToolOptions& options, const ActionSpec& spec,
                Member ToolOptions::State::* member, std::type_identity_t<Member> on,
                std::type_identity_t<Member> off) {
    const auto is_on = [&options, member, on] { return options.get(member) == on; };
    menu.add_toggle(spec, is_on, [=, &options] { options.set(member, is_on() ? off : on); });
}

} // namespace raystack::gui
