#include "compile/camera.h"
#include "edit/additions.h"
#include "edit/nodes.h"
#include "menus/menus.h"
#include "views/observer_view.h"
#include "views/render_view.h"

namespace raystack::gui {
namespace {

/// An entry on a key of the numpad, and for keyboards without one on the same key of the top row.
ActionSpec on_numpad(ActionSpec spec, const QString& key) {
    spec.shortcut = "Num+" + key;
    spec.alternative = key;
    return spec;
}

CommandMenu::Obstacle without_3d_view(const CommandMenu& menu, const ObserverView& view) {
    return [&view, without_scene = menu.without_scene()] {
        return view.isVisible() ? without_scene() : "Show the 3D view first, in the Window menu.";
    };
}

/// A capture's rays can be looked at without a scene.
CommandMenu::Obstacle without_sight(const CommandMenu& menu, const ObserverView& view) {
    return [&view, hidden = without_3d_view(menu, view)] {
        return view.isVisible() && view.shows_rays() ? QString() : hidden();
    };
}

void add_viewpoints(CommandMenu& menu, ObserverView& view) {
    const auto add = [&](const ActionSpec& spec, const std::function<void(Observer&)>& change) {
        menu.add(spec, [&view, change] { view.navigate(change); }, without_sight(menu, view));
    };
    const auto add_sides = [&](int axis, const QString& near, const QString& far, const QString& key) {
        const auto spec = [](const QString& side) {
            return ActionSpec{"view." + side.toLower(), side, {}, "Look from the " + side.toLower()};
        };
        add(on_numpad(spec(near), key),
            [axis](Observer& eye) { eye.square_up(Observer::along(axis, true)); });
        ActionSpec opposite = spec(far);
        opposite.shortcut = "Ctrl+Num+" + key;
        add(opposite, [axis](Observer& eye) { eye.square_up(Observer::along(axis, false)); });
    };
    add_sides(2, "Front", "Back", "1");
    add_sides(0, "Right", "Left", "3");
    add_sides(1, "Top", "Bottom", "7");
    add(on_numpad({"view.opposite", "Opposite", {}, "Look from the other side"}, "9"), &Observer::turn_round);
    menu.addSeparator();

    const auto add_orbit = [&](const QString& way, const QString& key, Observer::Angles by) {
        add(on_numpad(
                {"view.orbit_" + way.toLower(), "Orbit " + way, {}, "Orbit " + way.toLower() + " by 15°"},
                key),
            [by](Observer& eye) { eye.orbit(by); });
    };
    add_orbit("Left", "4", {-15, 0});
    add_orbit("Right", "6", {15, 0});
    add_orbit("Up", "8", {0, 15});
    add_orbit("Down", "2", {0, -15});
    add(on_numpad({"view.zoom_in", "Zoom In", {}, "Move the 3D view closer"}, "+"),
        [](Observer& eye) { eye.zoom(0.8, {}); });
    add(on_numpad({"view.zoom_out", "Zoom Out", {}, "Move the 3D view away"}, "-"),
        [](Observer& eye) { eye.zoom(1.25, {}); });
}

/// Moves the camera that the scene is rendered through, or adds one. It keeps its aperture.
void set_camera(Scene& scene, const Viewpoint& view) {
    const std::optional<std::size_t> active = active_camera(scene);
    if (!active) {
        add_camera(scene, view.camera, view.transform);
        return;
    }
    const glm::dmat4 parent = SceneIndex(scene).parent_to_world(*active);
    Node& node = scene.nodes[*active];
    node.transform = transform_for(to_matrix(view.transform), parent, node.transform);
    const float aperture = node.camera->aperture_radius;
    node.camera = view.camera;
    node.camera->aperture_radius = aperture;
}

void add_cameras(CommandMenu& menu, ObserverView& view, Document& document) {
    menu.add_toggle(
        on_numpad({"view.camera", "Look Through &Camera", "camera", "See in the 3D view what is rendered"},
                  "0"),
        [&] { return view.through_camera(); }, [&] { view.set_through_camera(!view.through_camera()); },
        without_3d_view(menu, view));
    menu.add(
        {"view.camera_from_view",
         "Set Camera from &View",
         "camera-from-view",
         "Render what the 3D view sees",
         {"Ctrl+Alt+Num+0"},
         {"Ctrl+Alt+0"}},
        [&] {
            if (document.edit("Set camera from view",
                              [&](Scene& scene) { set_camera(scene, view.as_camera()); }))
                view.set_through_camera(true);
        },
        [&view, hidden = without_3d_view(menu, view)] {
            return view.through_camera() ? "The 3D view is looking through the camera already." : hidden();
        });
    menu.add(
        {"view.use_camera", "&Use Selected Camera", {}, "Render through the active object", {"Ctrl+Num+0"}},
        [&] {
            document.edit("Use camera " + document.selection_name(),
                          [&](Scene& scene) { scene.settings.camera = document.selection().active(); });
            view.set_through_camera(true);
        },
        [&] {
            const Node* active = document.active_node();
            return QString(active != nullptr && active->camera ? "" : "Select a camera first.");
        });
}

} // namespace

QMenu* make_view_menu(const Workbench& bench) {
    auto* menu = new CommandMenu("&View", bench.session, &bench.window);
    ObserverView& view = bench.observer_view;
    RenderView& render_view = bench.render_view;
    menu->refresh_on(&view, &ObserverView::navigated);
    menu->refresh_on(&bench.session.inspection(), &Inspection::track_changed);
    menu->refresh_on(&bench.options, &ToolOptions::changed);

    menu->add({"view.fit",
               "&Fit",
               "fit",
               "Show the whole picture, or with the pointer over the 3D view, the whole scene",
               {"Home"}},
              [&] { view.underMouse() ? view.frame_all() : render_view.fit(); });
    menu->add(
        {"view.actual_size", "&Actual Size", "actual-size", "Show the picture pixel for pixel", {"Ctrl+0"}},
        [&] { render_view.show_actual_size(); });
    menu->addSeparator();

    menu->add(
        {"view.frame_selected",
         "Frame &Selected",
         "frame",
         "Fill the 3D view with the selection, or with the ray that was chosen since",
         {"F"},
         {"."}},
        [&] { view.frame_selection(); },
        [&view, hidden = without_sight(*menu, view), empty = menu->without_selection()] {
            return hidden().isEmpty() && !view.shows_rays() ? empty() : hidden();
        });
    menu->add(
        {"view.frame_all", "Frame A&ll", "fit", "Fill the 3D view with the scene", {"Shift+C"}},
        [&] { view.frame_all(); }, without_sight(*menu, view));
    add_viewpoints(*menu->add_menu({"view.viewpoint", "Viewpoin&t", {}, "Turn the 3D view"}), view);
    menu->add_toggle(
        on_numpad({"view.orthographic", "&Orthographic", "grid", "See the 3D view without perspective"}, "5"),
        [&] { return view.observer().orthographic() && !view.through_camera(); },
        [&] { view.navigate(&Observer::toggle_projection); }, without_sight(*menu, view));
    menu->addSeparator();
    add_cameras(*menu, view, bench.session.document());
    menu->addSeparator();

    add_switch(*menu, bench.options,
               {"view.overlays",
                "Ov&erlays",
                "overlays",
                "Show the grid, icons, outlines and gizmo",
                {"Shift+Alt+Z"}},
               &ToolOptions::State::overlays, true, false);
    add_switch(*menu, bench.options,
               {"view.see_through",
                "See Through &Walls",
                "see-through",
                "Skip the backs of surfaces in the 3D view, to look into a room",
                {"Alt+Z"}},
               &ToolOptions::State::see_through, true, false);
    add_switch(*menu, bench.options,
               {"view.rays", "&Rays", "rays", "Draw the picked pixel's rays in the 3D view"},
               &ToolOptions::State::rays, true, false);
    add_switch(
        *menu, bench.options,
        {"view.other_rays", "Rays of Other Sam&ples", {}, "Draw some other samples' paths faintly too"},
        &ToolOptions::State::other_rays, true, false);
    return menu;
}

} // namespace raystack::gui
