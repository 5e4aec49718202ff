#include "look/capture_tools.h"

#include "panels/ray_tree_panel.h"
#include "panels/stack_panel.h"
#include "panels/throughput_panel.h"
#include "panels/values_panel.h"
#include "window/dock.h"

namespace raystack::gui {

void add_capture_tools([[maybe_unused]] const Workbench& bench, [[maybe_unused]] QMenu* panels,
                       [[maybe_unused]] CommandMenu& debug) {
    Inspection& inspection = bench.session.inspection();
    auto* ray_tree = new RayTreePanel(inspection);
    QObject::connect(
        &bench.session, &Session::picture_changed, ray_tree, [ray_tree, &session = bench.session] {
            ray_tree->set_look(session.picture() ? std::optional(session.picture()->look) : std::nullopt);
        });
    const auto dock = [&](QWidget* panel, const ActionSpec& spec) {
        new Dock(bench.window, panel, panels, spec);
    };
    dock(ray_tree, {"view.ray_tree", "Ray &Tree", "ray-tree", "Show the picked pixel's rays", {"Alt+1"}});
    dock(new ValuesPanel(inspection),
         {"view.values", "&Values", "values", "Show the selected ray's values", {"Alt+2"}});
    dock(new StackPanel(inspection),
         {"view.ray_stack", "Ray &Stack", "ray-stack", "Show the stack at the selected ray", {"Alt+3"}});
    dock(new ThroughputPanel(inspection),
         {"view.throughput", "T&hroughput", "throughput", "Plot throughput by bounce", {"Alt+4"}});
}

} // namespace raystack::gui
