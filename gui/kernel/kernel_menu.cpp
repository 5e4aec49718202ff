#include "kernel/kernel_menu.h"

#include "kernel/kernel_commands.h"

namespace raystack::gui {
namespace {

void add_templates(CommandMenu& menu, FileCommands& commands) {
    const auto add = [&](const char* name, const char* text, const char* icon, const char* help) {
        menu.add({QString("kernel.new.") + name, text, icon, help},
                 [&commands, name] { ask_for_new_kernel(commands, name); });
    };
    add("ambient_occlusion", "&Ambient Occlusion…", "kernel", "Start from ten lines, with one parameter");
    add("path", "&Path Tracer…", "path", "Start from a copy of the built-in path tracer");
    add("whitted", "&Whitted Tracer…", "whitted", "Start from a copy of the built-in Whitted tracer");
}

template <class Value>
void add_build_choice(CommandMenu& menu, Document& document, const ActionSpec& spec, Value Kernel::* member,
                      Value value) {
    menu.add_toggle(
        spec, [=, &document] { return document.scene() && document.scene()->kernel.*member == value; },
        [=, &document, label = QString(spec.text).remove('&') + " build"] {
            document.edit(label, [&](Scene& scene) { scene.kernel.*member = value; });
        },
        menu.without_scene());
}

void add_builds(CommandMenu& menu, Document& document) {
    add_build_choice(
        menu, document,
        {"build.strict", "&Strict", {}, "Round every operation, for the same bits on every device"},
        &Kernel::arithmetic, Arithmetic::Strict);
    add_build_choice(
        menu, document,
        {"build.fused", "&Fused", {}, "Join multiplications to additions, as nvcc does by default"},
        &Kernel::arithmetic, Arithmetic::Fused);
    add_build_choice(menu, document,
                     {"build.fast", "Fast-&Math", {}, "Let the compiler trade exactness for speed"},
                     &Kernel::arithmetic, Arithmetic::Fast);
    menu.addSeparator();
    add_build_choice(menu, document, {"build.optimised", "&Optimised", {}, "Compile with optimisation"},
                     &Kernel::debug, false);
    add_build_choice(menu, document, {"build.debug", "&Debug", {}, "Compile without optimisation"},
                     &Kernel::debug, true);
}

} // namespace

void add_kernel_entries(CommandMenu& menu, const Workbench& bench) {
    Session& session = bench.session;
    QWidget& window = bench.window;
    add_templates(*menu.add_menu({"kernel.new", "&New Kernel from", "new",
                                  "Copy an integrator to a file of your own, which reruns as you save it"}),
                  bench.files);
    menu.add({"kernel.choose", "C&hoose Kernel…", "open", "Render with a .cu file that defines integrate"},
             [&] { ask_for_kernel(session, window); });
    menu.add(
        {"kernel.edit", "E&dit Kernel", "edit", "Open the kernel in your text editor", {"Shift+F4"}},
        [&] { edit_kernel(session); }, [&] { return why_kernel_cannot_be_edited(session); });
    menu.add(
        {"kernel.allow", "&Allow Kernel to Run", "run-forward",
         "Compile and run the kernel that this file refers to"},
        [&] { session.kernel().agree(); },
        [&] {
            const UserKernel& kernel = session.kernel();
            return QString(kernel.stood_in_for() && kernel.sources() ? "" : "No kernel waits for that.");
        });
    menu.add({"kernel.text_editor", "&Text Editor…", {}, "Set the command that opens a file at a line"},
             [&] { ask_for_editor_command(session, window); });
    add_builds(*menu.add_menu({"build.menu", "&Build", "settings",
                               "Choose how the integrator is compiled, whichever one it is"}),
               session.document());
}

} // namespace raystack::gui
