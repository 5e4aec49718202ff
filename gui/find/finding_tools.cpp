#include "find/finding_tools.h"

#include "find/findings_panel.h"
#include "find/frame_marks.h"
#include "find/layer_bar.h"
#include "find/miss_panel.h"
#include "find/outliers_panel.h"
#include "find/reference_panel.h"
#include "find/warp_panel.h"
#include "style/text.h"
#include "style/theme.h"
#include "views/render_view.h"
#include "window/dock.h"

#include <QVBoxLayout>

namespace raystack::gui {

namespace {

/// A ray stands for how far it went, or for whether it was blocked.
std::optional<std::size_t> value_to_show(const Inspection& inspection) {
    if (inspection.stop() == nullptr) return {};
    const std::vector<Event>& events = inspection.track()->events;
    const bool on_ray = events[inspection.step()].kind == EventKind::Ray;
    for (std::size_t step = inspection.step() + 1; on_ray && step < events.size(); ++step) {
        if (events[step].kind == EventKind::Ray) break;
        const std::string& name = inspection.capture()->sites[events[step].site].name;
        if (events[step].kind == EventKind::Value && (name == "t" || name == "occluded")) return step;
    }
    return value_near(*inspection.track(), inspection.step());
}

/// That value, at its bounce and in its sample.
void show_selected_value(const Inspection& inspection, Layers& layers) {
    const Track& track = *inspection.track();
    const std::size_t step = *value_to_show(inspection);
    const Site& site = inspection.capture()->sites[track.events[step].site];
    const ThreadId thread = inspection.samples().thread_at(inspection.track_index(), step);
    const int bounce = bounce_at(track, step) - bounce_at(track, start_of_thread(inspection, step));
    layers.show({LayerSpec::Source::Watched, site.name, site.line, bounce, track.sample.value_or(0)},
                inspection.capture()->program ? launch_terms(*inspection.capture(), thread) : "");
}

void add_layer_menu(Session& session, CommandMenu& debug, Layers& layers) {
    const Inspection& inspection = session.inspection();
    CommandMenu& menu =
        *debug.add_menu({"layer.menu", "&Layer", "layers", "Show one value of every pixel, in false colour"});
    menu.refresh_on(&layers, &Layers::changed);
    menu.refresh_on(&inspection, &Inspection::step_changed);
    menu.refresh_on(&session, &Session::picture_changed);
    menu.add_toggle(
        {"layer.picture", "&Picture", {}, "Show the picture itself"}, [&] { return !layers.is_open(); },
        [&] { layers.close(); });
    menu.add(
        {"layer.selected",
         "&Selected Value",
         {},
         "Show the selected value, or the selected ray's t, at that bounce in every pixel",
         {"Ctrl+L"}},
        [&] { show_selected_value(inspection, layers); },
        [&] {
            return value_to_show(inspection) ? layers.obstacle({})
                                             : "Click a pixel that has watched values first.";
        });
    menu.addSeparator();
    for (const NamedLayer& named : standard_layers()) {
        const auto spec = [&] { // a program may watch a hit before or after its RS_RAY
            LayerSpec chosen = named.spec;
            if (session.program().active()) chosen.bounce.reset();
            return chosen;
        };
        menu.add_toggle(
            {QString("layer.") + named.key, named.title, {}, "Show the " + shown_text(title_of(named.spec))},
            [&layers, spec] { return layers.spec() == spec(); }, [&layers, spec] { layers.show(spec()); },
            [&] { return layers.obstacle(named.spec); });
    }
}

void connect_layers(Session& session, RenderView& view, Layers& layers) {
    static_cast<QVBoxLayout*>(view.parentWidget()->layout())->insertWidget(0, new LayerBar(session, layers));
    const auto follow = [&] {
        const std::optional<Layers::Painted>& painted = layers.painted();
        if (!painted || !session.picture() || session.picture()->size != painted->image.size())
            return view.set_layer({});
        view.set_layer({{painted->image, [&layers](Pixel pixel) { return layers.text_at(pixel); }}});
    };
    QObject::connect(&layers, &Layers::changed, &view, follow);
    QObject::connect(&session, &Session::picture_changed, &view, follow);
}

void connect_marks(Session& session, RenderView& view, const FrameScan& scan, OutliersPanel& outliers,
                   QAction& shown) {
    const auto marks = std::make_shared<FindingMarks>();
    const auto follow = [&, marks] {
        const Exhibit& exhibit = session.exhibit();
        const bool has_pixels = session.picture() && exhibit.grid() == nullptr; // a grid marks its own
        marks->set(scan.findings(), has_pixels ? session.picture()->size : QSize(0, 0),
                   [&](Pixel pixel) { return exhibit.across_flip(pixel); });
        view.update();
    };
    QObject::connect(&scan, &FrameScan::changed, &view, follow);
    QObject::connect(&session.exhibit(), &Exhibit::picture_changed, &view, follow);
    QObject::connect(&shown, &QAction::toggled, &view, qOverload<>(&QWidget::update));
    QObject::connect(static_cast<QDockWidget*>(outliers.parentWidget()), &QDockWidget::visibilityChanged,
                     &view, qOverload<>(&QWidget::update));
    outliers.changed = [&] { view.update(); };
    view.add_overlay([&, marks](QPainter& painter) {
        if (!shown.isChecked()) return;
        marks->paint(painter, view.viewport());
        for (const Outlier& outlier :
             outliers.in_sight() ? std::span(outliers.outliers()) : std::span<const Outlier>())
            draw_ring(painter, view.viewport().rect_of(outlier.pixel),
                      outlier.bright ? colors::warning : colors::axes[2]);
    });
}

} // namespace

void add_finding_tools(const Workbench& bench, QMenu* panels, CommandMenu& debug) {
    Session& session = bench.session;
    auto* scan = new FrameScan(session, &bench.window);
    auto* reference = new Reference(session, &bench.window);
    auto* layers = new Layers(session, *reference, &bench.window);
    auto* outliers = new OutliersPanel(session);
    auto* worst = new ReferencePanel(session, *reference, *layers);

    const auto dock = [&](QWidget* panel, const ActionSpec& spec) {
        return new Dock(bench.window, panel, panels, spec);
    };
    Dock* findings = dock(new FindingsPanel(session, *scan), {"view.findings", "&Findings", "findings",
                                                              "List what went wrong anywhere in the frame"});
    Dock* ranking =
        dock(outliers, {"view.outliers", "Outli&ers", "outliers", "Rank the samples that stand out"});
    Dock* differences = dock(worst, {"view.reference", "Refere&nce", "reference",
                                     "List the pixels that are furthest from a reference image"});
    dock(new WarpPanel(session), {"view.warp", "Warp", "warp", "Show a value across the 32 lanes"});
    dock(new MissPanel(session),
         {"view.miss", "Why Did It &Miss", "miss", "Show how near the selected ray came to an object"});

    debug.refresh_on(&session.render(), &LiveRender::changed);
    const auto without_render = [scan] {
        return QString(scan->can_scan() ? "" : "This needs a scene's render.");
    };
    debug.add(
        {"find.scan",
         "Sca&n the Frame",
         "findings",
         "Look for NaN, self-intersection and other faults in every sample",
         {"F9"}},
        [=] {
            findings->reveal();
            scan->start();
        },
        without_render);
    debug.add(
        {"find.outliers",
         "Find Outli&ers",
         "outliers",
         "Rank the samples that stand out, and name the factor to blame",
         {"Shift+F9"}},
        [=] { ranking->reveal(); }, without_render);
    debug.add({"find.reference", "Load Re&ference Image…", "reference",
               "See where the picture differs from another"},
              [=] { worst->choose_file(); });
    QObject::connect(reference, &Reference::opened, differences, &Dock::reveal);
    add_layer_menu(session, debug, *layers);
    QAction* marked = add_action(&debug, {"find.marks",
                                          "&Mark Findings",
                                          {},
                                          "Mark the pixels of findings and outliers on the picture",
                                          {"Shift+M"}});
    marked->setCheckable(true);
    marked->setChecked(true);

    connect_marks(session, bench.render_view, *scan, *outliers, *marked);
    connect_layers(session, bench.render_view, *layers);
    bench.render_view.add_overlay([layers, &view = bench.render_view](QPainter& painter) {
        draw_legend(painter, view.rect(), *layers, !view.advice().isEmpty());
    });
}

} // namespace raystack::gui
