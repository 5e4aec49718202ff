#include "edit/nodes.h"
#include "menus/menus.h"
#include "views/observer_view.h"
#include "views/render_view.h"

#include <algorithm>

namespace raystack::gui {
namespace {

using Ids = std::vector<Id>;

/// In the view that the pointer is over, or else in the 3D view if that is shown.
void start_transform(const Workbench& bench, Motion motion,
                     Document::Joining joining = Document::Joining::Apart) {
    const QPoint in_render = bench.render_view.mapFromGlobal(QCursor::pos());
    const bool has_picture = bench.session.render().picture().has_value();
    if (has_picture && (bench.render_view.rect().contains(in_render) || !bench.observer_view.isVisible()))
        bench.render_view.tool().start(motion, in_render, joining);
    else if (bench.observer_view.isVisible())
        bench.observer_view.tool().start(motion, bench.observer_view.mapFromGlobal(QCursor::pos()), joining);
}

/// An entry that edits the selected nodes. The step is named for it and for them.
void add_edit(CommandMenu& menu, Document& document, const ActionSpec& spec, const QString& verb,
              const std::function<void(Scene&, const Ids&)>& change) {
    menu.add(
        spec,
        [&document, verb, change] {
            document.edit(verb + " " + document.selection_name(),
                          [&](Scene& scene) { change(scene, document.selection().ids()); });
        },
        menu.without_selection());
}

void add_transforms(CommandMenu& menu, const Workbench& bench) {
    const auto add = [&](Motion motion, const QString& text, const char* key) {
        const QString name = name_of(motion).toLower();
        menu.add(
            {"object." + name,
             text,
             name,
             name_of(motion) + " the selection with the pointer, or by a typed number",
             {key}},
            [bench, motion] { start_transform(bench, motion); }, menu.without_selection());
    };
    add(Motion::Move, "&Move", "G");
    add(Motion::Rotate, "&Rotate", "R");
    add(Motion::Scale, "&Scale", "S");

    CommandMenu* clear =
        menu.add_menu({"object.clear", "&Clear", {}, "Reset a part of the selection's transform"});
    Document& document = bench.session.document();
    const auto add_clear = [&](const QString& name, const char* key,
                               const std::vector<Vec3 Transform::*>& parts) {
        const QString word = name.toLower();
        add_edit(*clear, document, {"object.clear_" + word, name, {}, "Reset the selection's " + word, {key}},
                 "Clear " + word + " of", [&document, parts](Scene& scene, const Ids&) {
                     for (Node& node : scene.nodes)
                         for (const auto part : parts)
                             if (document.selection().contains(node.id))
                                 node.transform.*part = Transform{}.*part;
                 });
    };
    add_clear("Position", "Alt+G", {&Transform::translation});
    add_clear("Rotation", "Alt+R", {&Transform::rotation});
    add_clear("Scale", "Alt+S", {&Transform::scale, &Transform::shear});

    CommandMenu* gizmos =
        menu.add_menu({"object.gizmo", "&Gizmo", {}, "Choose the handles on the selection"});
    for (const auto& [motion, key] :
         {std::pair(Motion::Move, "Shift+G"), {Motion::Rotate, "Shift+R"}, {Motion::Scale, "Shift+S"}}) {
        const QString name = name_of(motion).toLower();
        add_switch(
            *gizmos, bench.options,
            {"gizmo." + name, name_of(motion), name, "Show handles to " + name + " the selection", {key}},
            &ToolOptions::State::gizmo, motion, std::nullopt);
    }
    gizmos->addSeparator();
    add_switch(
        *gizmos, bench.options,
        {"gizmo.local", "Local", {}, "Use the active object's own axes, in place of the world's", {","}},
        &ToolOptions::State::space, Space::Local, Space::World);
}

void add_relations(CommandMenu& menu, const Workbench& bench) {
    Document& document = bench.session.document();
    menu.add(
        {"object.duplicate",
         "&Duplicate",
         "duplicate",
         "Make instances of the selection, and move them",
         {"Shift+D"},
         {"Alt+D"}},
        [&document, bench] {
            document.add("Duplicate " + document.selection_name(),
                         [&](Scene& scene) { return duplicate_nodes(scene, document.selection().ids()); });
            start_transform(bench, Motion::Move, Document::Joining::ToLast);
        },
        menu.without_selection());
    menu.add(
        {"object.parent",
         "&Parent",
         "link",
         "Hang the other selected objects from the active one",
         {"Ctrl+P"}},
        [&] {
            const Ids& ids = document.selection().ids();
            document.edit("Parent", [&](Scene& scene) {
                reparent_nodes(scene, std::span(ids).first(ids.size() - 1), ids.back());
            });
        },
        [&] {
            return QString(document.selection().ids().size() < 2 ? "Select the children, and the parent last."
                                                                 : "");
        });
    add_edit(menu, document,
             {"object.unparent",
              "&Unparent",
              {},
              "Take the selection from its parent, and leave it in place",
              {"Alt+P"}},
             "Unparent", [](Scene& scene, const Ids& ids) { reparent_nodes(scene, ids, {}); });
}

/// A toggle that narrows the render to the selection.
void add_focus(CommandMenu& menu, Session& session, const ActionSpec& spec, Ids Focus::* part,
               const CommandMenu::Obstacle& obstacle) {
    const auto is_on = [&session, part] { return !(session.focus().*part).empty(); };
    menu.add_toggle(
        spec, is_on,
        [=, &session] {
            Focus focus = session.focus();
            focus.*part = is_on() ? Ids() : session.document().selection().ids();
            session.set_focus(focus);
        },
        [=] { return is_on() ? QString() : obstacle(); });
}

void add_visibility(CommandMenu& menu, Session& session) {
    Document& document = session.document();
    menu.add(
        {"object.hide", "&Hide", "eye-closed", "Leave the selection out of the render", {"H"}},
        [&] {
            document.add("Hide " + document.selection_name(), [&](Scene& scene) {
                set_visible(scene, document.selection().ids(), false);
                return Ids();
            });
        },
        menu.without_selection());
    menu.add(
        {"object.unhide", "Show &All", "eye", "Bring back everything that is hidden", {"Alt+H"}},
        [&] {
            document.add("Show all", [](Scene& scene) {
                Ids shown;
                for (Node& node : scene.nodes)
                    if (!std::exchange(node.visible, true)) shown.push_back(node.id);
                return shown;
            });
        },
        [&] {
            const bool any =
                document.scene() && !std::ranges::all_of(document.scene()->nodes, &Node::visible);
            return QString(any ? "" : "Nothing is hidden.");
        });
    add_focus(
        menu, session,
        {"object.isolate", "&Isolate", "isolate", "For now, render only the selection and the lights", {"/"}},
        &Focus::isolated, menu.without_selection());
    add_focus(
        menu, session,
        {"object.solo", "Solo &Light", "solo", "For now, light the scene by the selection alone", {"L"}},
        &Focus::solo, [&] {
            const Node* active = document.active_node();
            const bool lit = active != nullptr && gives_light(*document.scene(), *active);
            return QString(lit ? "" : "Select a light, or an object that emits, first.");
        });
}

} // namespace

QMenu* make_object_menu(const Workbench& bench) {
    auto* menu = new CommandMenu("&Object", bench.session, &bench.window);
    menu->refresh_on(&bench.options, &ToolOptions::changed);
    add_transforms(*menu, bench);
    menu->addSeparator();
    add_relations(*menu, bench);
    menu->addSeparator();
    add_visibility(*menu, bench.session);
    return menu;
}

} // namespace raystack::gui
