#include "menus/menus.h"
#include "outliner/outliner_panel.h"
#include "window/dock.h"

namespace raystack::gui {
namespace {

/// Of the nodes that are in sight: not hidden, and not left out by an isolation.
void select_where(Session& session, const std::function<bool(std::size_t node)>& wanted) {
    Document& document = session.document();
    const std::vector<Node>& shown = session.shown()->nodes;
    const std::vector<Node>& nodes = document.scene()->nodes;
    std::vector<Id> ids;
    for (std::size_t node = 0; node < nodes.size(); ++node)
        if (document.index().placement(node).visible && shown[node].visible &&
            shown[node].mesh == nodes[node].mesh && wanted(node))
            ids.push_back(nodes[node].id);
    if (const auto active = document.index().find(document.selection().active()); active && wanted(*active))
        ids.push_back(nodes[*active].id);
    document.selection().set(ids);
}

} // namespace

QMenu* make_select_menu(const Workbench& bench) {
    auto* menu = new CommandMenu("Se&lect", bench.session, &bench.window);
    Session& session = bench.session;
    Document& document = session.document();
    menu->refresh_on(&bench.options, &ToolOptions::changed);

    constexpr auto tool = &ToolOptions::State::render_tool;
    add_choice(
        *menu, bench.options,
        {"tool.probe", "&Probe", "probe", "A click in the Render view captures that pixel's rays", {"P"}},
        tool, RenderTool::Probe);
    add_choice(*menu, bench.options,
               {"tool.select", "&Select", "select", "A click in the Render view selects an object", {"W"}},
               tool, RenderTool::Select);
    menu->addSeparator();

    menu->add(
        {"select.all", "&All", {}, "Select everything that is visible", {"A"}, {"Ctrl+A"}},
        [&] { select_where(session, [](std::size_t) { return true; }); }, menu->without_scene());
    menu->add(
        {"select.none", "&None", {}, "Select nothing", {"Alt+A"}}, [&] { document.selection().set({}); },
        menu->without_selection());
    menu->add(
        {"select.invert", "&Invert", {}, "Select what is not selected", {"Ctrl+I"}},
        [&] {
            const std::vector<bool> selected = document.index().flags_of(document.selection().ids());
            select_where(session, [&](std::size_t node) { return !selected[node]; });
        },
        menu->without_scene());
    menu->add(
        {"select.search", "S&earch", "search", "Find an object by name in the Outliner", {"Ctrl+F"}},
        [&outliner = bench.outliner] {
            reveal_dock_of(outliner);
            outliner.focus_search();
        },
        menu->without_scene());
    return menu;
}

} // namespace raystack::gui
