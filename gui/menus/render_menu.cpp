#include "kernel/kernel_menu.h"
#include "machine/machine_tools.h"
#include "menus/menus.h"
#include "scene/parameters.h"
#include "scene/region.h"

#include <cmath>

namespace raystack::gui {
namespace {

/// An entry that gives a setting that value, and is checked while it has it.
void add_setting(CommandMenu& menu, Document& document, const ActionSpec& spec, std::string_view key,
                 const std::string& value) {
    const Parameter<Settings>& declared = parameter<Settings>(key);
    const QString label = QString::fromUtf8(declared.label);
    menu.add_toggle(
        spec,
        [&document, &declared, value] {
            return document.scene() && declared.get(document.scene()->settings) == ParameterValue(value);
        },
        [&document, &declared, label, value] {
            document.edit(label, [&](Scene& scene) { declared.set(scene.settings, value); });
        },
        menu.without_scene());
}

/// The exposure on screen, to a tenth of a stop if it was metered.
float shown_exposure(Session& session) {
    const Settings& settings = session.document().scene()->settings;
    const std::optional<Picture>& picture = session.render().picture();
    return settings.auto_exposure && picture ? std::round(picture->look.exposure * 10) / 10
                                             : settings.exposure;
}

void add_display(CommandMenu& menu, Session& session) {
    Document& document = session.document();
    const auto expose = [&](bool automatic, float stops) {
        const QString label = "Exposure";
        const bool again = document.history().undoText() == label;
        document.edit(
            label,
            [&](Scene& scene) {
                scene.settings.auto_exposure = automatic;
                scene.settings.exposure = stops;
            },
            again ? Document::Joining::ToLast : Document::Joining::Apart);
    };
    menu.add(
        {"display.brighter", "&Brighter", {}, "Raise the exposure by half a stop", {"E"}},
        [&session, expose] { expose(false, shown_exposure(session) + 0.5F); }, menu.without_scene());
    menu.add(
        {"display.darker", "&Darker", {}, "Lower the exposure by half a stop", {"Shift+E"}},
        [&session, expose] { expose(false, shown_exposure(session) - 0.5F); }, menu.without_scene());
    menu.add(
        {"display.reset", "&Reset Exposure", {}, "Show the values as they are"},
        [expose] { expose(false, 0); }, menu.without_scene());
    const auto automatic = [&] { return document.scene() && document.scene()->settings.auto_exposure; };
    menu.add_toggle(
        {"display.automatic",
         "&Automatic Exposure",
         {},
         "Take the exposure from the picture",
         {"Ctrl+Shift+E"}},
        automatic, [=, &session] { expose(!automatic(), shown_exposure(session)); }, menu.without_scene());
    menu.addSeparator();
    add_setting(menu, document, {"display.filmic", "&Filmic", {}, "Roll highlights off as film does"},
                "tone_map", "filmic");
    add_setting(menu, document,
                {"display.reinhard", "Rein&hard", {}, "Fit every value in, at lower contrast"}, "tone_map",
                "reinhard");
    add_setting(menu, document, {"display.none", "&No Tone Map", {}, "Clip whatever is brighter than white"},
                "tone_map", "none");
}

} // namespace

QMenu* make_render_menu(const Workbench& bench) {
    auto* menu = new CommandMenu("Re&nder", bench.session, &bench.window);
    Session& session = bench.session;
    Document& document = session.document();
    menu->refresh_on(&bench.options, &ToolOptions::changed);
    menu->refresh_on(&session.program(), &Program::changed);

    menu->add(
        {"render.stop", "&Stop", "stop", "Stop rendering; pixels can still be picked", {"Esc"}},
        [&] { session.program().active() ? session.program().stop() : session.render().stop(); },
        [&] {
            const bool running = session.render().state() == RenderState::Running || session.program().busy();
            return QString(running ? "" : "Nothing is being rendered.");
        });
    menu->add(
        {"render.restart", "&Restart", "restart", "Render again from the first sample", {"F12"}},
        [&] { session.program().active() ? session.program().rerun() : session.restart_render(); },
        [&session, without_scene = menu->without_scene()] {
            return session.program().active() ? QString() : without_scene();
        });
    menu->addSeparator();

    add_setting(*menu, document,
                {"render.path", "&Path", "path", "Trace one random path for each sample", {"Ctrl+1"}},
                "integrator", "path");
    add_setting(*menu, document,
                {"render.whitted",
                 "&Whitted",
                 "whitted",
                 "Follow both reflection and refraction, on an explicit ray stack",
                 {"Ctrl+2"}},
                "integrator", "whitted");
    add_setting(*menu, document,
                {"render.kernel", "&Kernel", "kernel", "Render with an integrator of your own", {"Ctrl+3"}},
                "integrator", "kernel");
    menu->addSeparator();
    add_kernel_entries(*menu, bench);
    menu->addSeparator();
    add_machine_entries(*menu, session, bench.window);
    menu->addSeparator();

    add_switch(*menu, bench.options,
               {"tool.region",
                "Mark Re&gion",
                "region",
                "Drag a box in the Render view, and render only that",
                {"Ctrl+B"}},
               &ToolOptions::State::render_tool, RenderTool::Region, RenderTool::Probe);
    menu->add(
        {"render.clear_region", "&Clear Region", {}, "Render the whole image again", {"Ctrl+Alt+B"}},
        [&] { document.edit("Clear region", [&](Scene& scene) { clear_region(scene.settings); }); },
        [&] {
            const SharedScene& scene = document.scene();
            return QString(scene && has_region(scene->settings) ? "" : "No region is marked.");
        });
    menu->addSeparator();
    add_display(*menu->add_menu({"render.display", "&Exposure and Tone Map", "exposure",
                                 "Change how the picture is shown, without rendering it again"}),
                session);
    return menu;
}

} // namespace raystack::gui
