#include "program/program_tools.h"

#include "look/comparison.h"
#include "program/pick_tools.h"
#include "program/program_panel.h"
#include "window/dock.h"

#include <QMainWindow>

namespace raystack::gui {
namespace {

void add_rivals(CommandMenu& menu, Program& program) {
    const auto add = [&](const ActionSpec& spec, Rival rival) {
        menu.add(
            spec, [&program, rival] { program.compare_with(rival); },
            [&program, rival] {
                if (rival == Rival::HostCode) return QString();
                if (program.live())
                    return QString("Builds are compared by whole runs, and this program keeps rendering.");
                return QString(program.spec().is_source() ? "" : "This needs a .cu file to build again.");
            });
    };
    add({"program.against_debug",
         "&Debug Build",
         {},
         "Build without optimisation too, and find the first value that differs"},
        Rival::DebugBuild);
    add({"program.against_cpu",
         "&CPU Build",
         {},
         "Run on both the GPU and its emulation, and find the first value that differs"},
        Rival::CpuBuild);
    add({"program.against_disabled",
         "Build &without the Probe",
         {},
         "Tell whether probing changes the program's results"},
        Rival::WithoutProbe);
    add({"program.against_host",
         "&Host Code",
         {},
         "Set what the host code watches beside what the picked thread does"},
        Rival::HostCode);
}

} // namespace

void add_program_tools(const Workbench& bench, QMenu* panels, CommandMenu& debug) {
    debug.addSeparator();
    add_pick_tools(bench, panels, debug);

    Program& program = bench.session.program();
    auto* panel = new ProgramPanel(bench.session);
    auto* dock = new Dock(
        bench.window, panel, panels,
        {"view.program", "Pro&gram", "program", "Show your own program's output, images and arrays"});
    const auto without_program = [&] {
        return QString(program.active() ? "" : "Choose File > Debug Program first.");
    };
    debug.addSeparator();
    debug.refresh_on(&program, &Program::changed);
    panel->add_buttons(
        {debug.add(
             {"program.rerun",
              "&Rerun Program",
              "restart",
              "Build the program again, and run it",
              {"Ctrl+R"}},
             [&] { program.rerun(); }, without_program),
         debug.add(
             {"program.stop", "St&op Program", "stop", "End the program, and keep what it has recorded"},
             [&] { program.stop(); },
             [&] { return QString(program.busy() ? "" : "No program is running."); })});
    add_rivals(
        *debug.add_menu(
            {"program.against", "Compare Program &With", {}, "Run the program another way, and compare"},
            without_program),
        program);

    auto* comparison = bench.window.findChild<Comparison*>();
    QObject::connect(&program, &Program::comparison_ready, comparison, [&program, comparison] {
        const Program::Compared& compared = *program.compared();
        comparison->set(compared.a, compared.b,
                        {compared.name_a.toStdString(), compared.name_b.toStdString()});
    });
    QObject::connect(&program, &Program::warned, dock, [&program, dock] {
        if (program.has_failed()) dock->reveal();
    });
    QObject::connect(panel, &ProgramPanel::wants_attention, dock,
                     [dock, &window = static_cast<QMainWindow&>(bench.window)] {
                         const int width_of_tables = std::min(640, window.width() * 2 / 5);
                         dock->reveal();
                         if (dock->width() < width_of_tables)
                             window.resizeDocks({dock}, {width_of_tables}, Qt::Horizontal);
                     });
}

} // namespace raystack::gui
