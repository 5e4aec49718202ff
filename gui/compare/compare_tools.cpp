#include "compare/compare_tools.h"

#include "compare/differences_panel.h"
#include "window/dock.h"

namespace raystack::gui {
namespace {

/// Returns them, with their separators.
QList<QAction*> add_frame_choices(CommandMenu& menu, FrameComparison& comparison) {
    const qsizetype earlier = menu.actions().size();
    const auto add = [&](const QString& id, const QString& text, const QString& help,
                         const FrameComparison::Against& against) {
        menu.add(
            {"compare.frame." + id, text, {}, help}, [&comparison, against] { comparison.start(against); },
            [&comparison, against] { return comparison.obstacle(against); });
    };
    const QString map = "Map the pixels that change, and why, ";
    add("strict", "Frame Against &Strict Build", map + "with every operation rounded",
        {.arithmetic = Arithmetic::Strict});
    add("fused", "Frame Against F&used Build", map + "with fused multiply-adds",
        {.arithmetic = Arithmetic::Fused});
    add("fast", "Frame Against Fast-&Math Build", map + "with fast maths", {.arithmetic = Arithmetic::Fast});
    add("optimised", "Frame Against &Optimised Build", map + "with the optimiser on", {.debug = false});
    add("debug", "Frame Against De&bug Build", map + "with the optimiser off", {.debug = true});
    add("device", "Frame Against the Other De&vice",
        map + "between the CPU and the GPU, or a server and this computer's CPU", {.other_device = true});
    add("path", "Frame Against the &Path Tracer (Bias)",
        "Show where this integrator and the built-in one disagree by more than their noise", {});
    return menu.actions().mid(earlier);
}

} // namespace

void add_compare_tools(const Workbench& bench, QMenu* panels, CommandMenu& debug) {
    using State = FrameComparison::State;
    Layers& layers = *bench.window.findChild<Layers*>();
    auto* comparison =
        new FrameComparison(bench.session, layers, *bench.window.findChild<Comparison*>(), &bench.window);
    auto& menu = *static_cast<CommandMenu*>(debug.findChild<QAction*>("compare.menu")->menu());
    menu.refresh_on(comparison, &FrameComparison::changed);
    menu.addSeparator();
    const QList<QAction*> choices = add_frame_choices(menu, *comparison);

    const auto without_comparison = [comparison] {
        return QString(comparison->state() == State::Idle ? "No frame is being compared." : "");
    };
    QAction* again = menu.add(
        {"compare.frame.again",
         "Compare Frame &Again",
         {},
         "Repeat the last comparison of the frame",
         {"Ctrl+F6"}},
        [comparison] { comparison->start(comparison->against()); },
        [=] {
            return comparison->state() == State::Idle ? without_comparison()
                                                      : comparison->obstacle(comparison->against());
        });
    again->setIconText("Again");
    QAction* close = menu.add(
        {"compare.frame.close",
         "&End Frame Comparison",
         {},
         "Stop comparing the frame, and put its map away"},
        [comparison] { comparison->close(); }, without_comparison);
    const auto name_close = [=] {
        close->setIconText(comparison->state() == State::Running ? "Cancel" : "Clear");
    };
    QObject::connect(comparison, &FrameComparison::changed, close, name_close);
    name_close();

    auto* dock = new Dock(
        bench.window, new DifferencesPanel(bench.session, *comparison, layers, choices, again, close), panels,
        {"view.differences", "&Differences", "compare",
         "List why two builds differ, or where an integrator is biased"});
    QObject::connect(comparison, &FrameComparison::started, dock, &Dock::reveal);
}

} // namespace raystack::gui
