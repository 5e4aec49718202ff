#include "look/capture_tools.h"

#include "files/file_dialogs.h"
#include "look/compare_panel.h"
#include "look/lobe_panel.h"
#include "look/samples_panel.h"
#include "look/source_panel.h"
#include "look/step_bar.h"
#include "look/value_history_panel.h"
#include "look/why_panel.h"
#include "panels/ray_tree_panel.h"
#include "panels/stack_panel.h"
#include "panels/throughput_panel.h"
#include "panels/values_panel.h"
#include "views/observer_view.h"
#include "window/dock.h"

namespace raystack::gui {
namespace {

void add_ray_commands(const Workbench& bench, CommandMenu& debug) {
    const Inspection& inspection = bench.session.inspection();
    debug.refresh_on(&inspection, &Inspection::track_changed);
    debug.refresh_on(&bench.options, &ToolOptions::changed);
    debug.add(
        {"debug.show_rays",
         "Show Rays in &3D",
         "rays",
         "Open the 3D view on the selected sample's rays",
         {"Shift+F"}},
        [&view = bench.observer_view, &window = bench.window, &options = bench.options] {
            options.set(&ToolOptions::State::rays, true);
            if (!view.isVisible()) window.findChild<QAction*>("view.3d")->trigger();
            QMetaObject::invokeMethod(&view, &ObserverView::frame_rays,
                                      Qt::QueuedConnection); // once it has its size
        },
        [&inspection] {
            return QString(inspection.ray() == nullptr ? "Click a pixel that has rays first." : "");
        });
}

void add_source_command(Session& session, CommandMenu& debug, SourcePanel& source) {
    debug.add(
        {"debug.edit_source",
         "Open in &Text Editor",
         "edit",
         "Edit the Source panel's file, at its line",
         {"F4"}},
        [&source] { source.open_in_editor(); },
        [&session] {
            const bool has_source = session.inspection().capture() != nullptr || session.kernel().sources();
            return QString(has_source ? "" : "Click a pixel, or choose a kernel, first.");
        });
}

void choose_capture(QWidget& window, const QString& title, const std::filesystem::path& folder,
                    const FileChosen& chosen) {
    choose_file_to_read(window, title, folder, {name_filter("Captures", {FileRole::Capture})}, chosen);
}

QList<QAction*> add_compare_commands(const Workbench& bench, CommandMenu& debug, Comparison& comparison) {
    Session& session = bench.session;
    QWidget& window = bench.window;
    const Inspection& inspection = session.inspection();
    CommandMenu& menu = *debug.add_menu(
        {"compare.menu", "&Compare", "compare", "Set two captures, or two frames, side by side"});
    menu.refresh_on(&comparison, &Comparison::changed);
    const auto without_capture = [&] {
        return QString(inspection.capture() == nullptr ? "Click a pixel first." : "");
    };
    const auto add = [&](const ActionSpec& spec, const char* brief, const CommandMenu::Run& run,
                         const CommandMenu::Obstacle& obstacle) {
        menu.add(spec, run, obstacle)->setIconText(brief);
    };
    add(
        {"compare.hold",
         "&Hold as A",
         {},
         "Keep this capture, to compare with the next pixel or the next edit",
         {"F6"}},
        "Hold as A", [&] { comparison.hold(); }, without_capture);
    add(
        {"compare.device",
         "Against the Other &Device",
         {},
         "Replay this pixel on the GPU if it came from the CPU, or the reverse",
         {"Shift+F6"}},
        "Other Device", [&] { comparison.replay_on_other_device(); },
        [&] {
            const Capture* capture = inspection.capture();
            const bool replayable =
                capture != nullptr && !capture->program && session.shown() && session.picker().pixel();
            return QString(replayable ? "" : "Click a pixel of a scene's render first.");
        });
    add(
        {"compare.file", "Against a &File…", {}, "Compare this capture with one that was saved"}, "File…",
        [&] {
            choose_capture(window, "Compare With", {}, [&](const auto& path) { comparison.open({}, path); });
        },
        without_capture);
    add({"compare.files", "&Two Files…", {}, "Compare two saved captures"}, "Two Files…",
        [&] {
            choose_capture(window, "Capture A", {}, [&](const std::filesystem::path& a) {
                choose_capture(window, "Capture B", a.parent_path(),
                               [&comparison, a](const auto& b) { comparison.open(a, b); });
            });
        },
        {});
    add(
        {"compare.clear", "&Clear", {}, "Forget both captures"}, "Clear", [&] { comparison.clear(); },
        [&] {
            return QString(comparison.a() || !comparison.status().isEmpty() ? ""
                                                                            : "Nothing is being compared.");
        });
    return menu.actions();
}

} // namespace

void add_capture_tools(const Workbench& bench, QMenu* panels, CommandMenu& debug) {
    Session& session = bench.session;
    Inspection& inspection = session.inspection();
    auto* ray_tree = new RayTreePanel(inspection);
    QObject::connect(&session, &Session::picture_changed, ray_tree, [ray_tree, &session] {
        ray_tree->set_look(session.picture() ? std::optional(session.picture()->look) : std::nullopt);
    });
    auto* values = new ValuesPanel(inspection);
    add_step_commands(bench, debug, *values);
    debug.addSeparator();
    add_ray_commands(bench, debug);
    auto* source = new SourcePanel(session);
    add_source_command(session, debug, *source);
    auto* comparison = new Comparison(session, &bench.window);
    auto* compare = new ComparePanel(session, *comparison, add_compare_commands(bench, debug, *comparison));
    QObject::connect(comparison, &Comparison::opened, compare, [compare] { reveal_dock_of(*compare); });
    debug.addSeparator();
    auto* survey = new Survey(inspection, session.picker(), &bench.window);

    const auto dock = [&](QWidget* panel, const ActionSpec& spec) {
        new Dock(bench.window, panel, panels, spec);
    };
    dock(ray_tree, {"view.ray_tree", "Ray &Tree", "ray-tree", "Show the picked pixel's rays", {"Alt+1"}});
    dock(values,
         {"view.values", "&Values", "values", "Step through the selected sample's values", {"Alt+2"}});
    dock(new StackPanel(inspection),
         {"view.ray_stack", "Ray &Stack", "ray-stack", "Show the stack at the selected step", {"Alt+3"}});
    dock(source, {"view.source", "So&urce", "source", "Show the selected step's line"});
    dock(new ThroughputPanel(inspection),
         {"view.throughput", "T&hroughput", "throughput", "Plot throughput by bounce", {"Alt+4"}});
    dock(new SamplesPanel(inspection, *survey),
         {"view.samples", "S&amples", "samples", "Plot and list every sample"});
    dock(new WhyPanel(inspection, *survey), {"view.why_colour", "&Why This Colour", "why-colour",
                                             "Split the pixel by light, by bounce and by object"});
    dock(new ValueHistoryPanel(inspection), {"view.value_history", "Value H&istory", "value-history",
                                             "Follow a value across bounces, turns or samples"});
    dock(new LobePanel(session),
         {"view.lobe", "BSDF Lo&be", "lobe", "Plot how the selected hit scatters light"});
    dock(compare, {"view.compare", "&Compare", "compare", "Show two captures side by side"});
}

} // namespace raystack::gui
