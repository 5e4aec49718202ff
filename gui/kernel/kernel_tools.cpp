#include "kernel/kernel_tools.h"

#include "kernel/kernel_panel.h"
#include "look/source_panel.h"
#include "window/dock.h"

#include <algorithm>

namespace raystack::gui {

void add_kernel_tools(const Workbench& bench, QMenu* panels) {
    Session& session = bench.session;
    QWidget& window = bench.window;
    SourcePanel& source = *window.findChild<SourcePanel*>();
    auto* dock = new Dock(window, new KernelPanel(session, window, source), panels,
                          {"view.kernel",
                           "&Kernel",
                           "kernel",
                           "Show your own integrator, its errors and its parameters",
                           {"Ctrl+K"}});

    QObject::connect(&session.kernel(), &UserKernel::chosen, dock, &Dock::reveal);
    QObject::connect(&session, &Session::shown_changed, dock,
                     [&session, dock, was_running = false]() mutable {
                         const bool runs = session.kernel().standing() == UserKernel::Standing::Agreed;
                         if (runs && !was_running) dock->reveal();
                         was_running = runs;
                     });
    QObject::connect(&session.render(), &LiveRender::built, dock, [&session, &source, dock] {
        const BuildState& build = session.render().build();
        if (!build.failed()) return;
        dock->reveal();
        const std::vector<Diagnostic>& all = build.report()->diagnostics;
        const auto error = std::ranges::find(all, true, &Diagnostic::is_error);
        if (error != all.end() && !error->file.empty()) source.show_kernel_at(error->file, error->line);
    });
    QObject::connect(&session.render(), &LiveRender::faulted, dock, [&session, &window] {
        if (!session.render().build().fault()->capture) return;
        for (const char* name : {"ray_tree", "values", "source"}) find_dock(window, name)->reveal();
    });
}

} // namespace raystack::gui
