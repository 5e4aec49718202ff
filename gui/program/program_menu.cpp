#include "program/program_menu.h"

#include "files/file_commands.h"
#include "program/program_dialog.h"
#include "style/text.h"

#include <QFileInfo>

namespace raystack::gui {
namespace {

struct ExampleProgram {
    const char* title;
    ProgramSpec spec; ///< its target is relative to the examples
};

std::vector<ExampleProgram> five_failures() {
    return {
        {"Ray Stack: Local Overrun",
         {.target = "ray_stack/local_overrun.cu",
          .story = "Right with three bounces, garbage with six: each thread has room for three rays."}},
        {"Ray Stack: Shared Overrun",
         {.target = "ray_stack/shared_overrun.cu",
          .story = "Right with blocks of 8×8, garbage with 16×16: the shared array has 64 rows."}},
        {"Ray Stack: Half-Set Ray",
         {.target = "ray_stack/half_set_ray.cu",
          .story = "Right only where memory holds zeros: a miss sets one field of the next ray."}},
        {"Debug against Release: Stale Frame",
         {.target = "debug_release/stale_frame.cu",
          .story = "An early return leaves a flag set, so the next ray uses a hit that was never written."}},
        {"Debug against Release: Fused Multiply-Add",
         {.target = "debug_release/fused_cutoff.cu",
#ifdef __x86_64__
          .probe_flags = {"--cpu-flag=-mfma", "--cpu-flag=-ffp-contract=fast"},
#else
          .probe_flags = {"--cpu-flag=-ffp-contract=fast"},
#endif
          .rival = Rival::DebugBuild,
          .story = "A reflection is brighter in Release: one ULP moves a weight across the cut-off."}},
        {"Launch Shape: Solver",
         {.target = "solver.cu",
          .shapes = true,
          .story =
              "Garbage with 16×64 threads, right with two: a warp's threads all correct the same error."}},
        {"Hash: Kernel against Host",
         {.target = "hash.cu",
          .rival = Rival::HostCode,
          .story = "tea<16>(0, 1) differs between host and kernel: the kernel's loop ends after one round."}},
        {"Runaway Value",
         {.target = "runaway_value.cu",
          .story = "Twice 4 comes back as 4194304: each of 20 turns doubles the last one's result."}}};
}

std::vector<ExampleProgram> other_examples() {
    return {
        {"A First Path Tracer",
         {.target = "first_tracer/main.cu",
          .arguments = "480 270 1",
          .story =
              "Dark, with black specks: rays hit the surface that they leave, and rough metal makes a NaN."}},
        {"A Wavefront Tracer (GPU only)",
         {.target = "wavefront/main.cu",
          .story = "A scrambled picture: the hits are sorted without their paths."}},
        {"A Program That Keeps Rendering",
         {.target = "viewer.cu",
          .story = "Specks along the edges: a negative root. A click captures the next frame."}}};
}

void debug_program(FileCommands& commands, const ProgramSpec& spec) {
    commands.secure_changes([&commands, spec] { commands.session().debug(spec); });
}

} // namespace

void ask_to_debug(FileCommands& commands, const ProgramSpec* offered) {
    auto* dialog = new ProgramDialog(commands.window(), offered);
    QObject::connect(dialog, &ProgramDialog::chosen, &commands,
                     [&commands](const ProgramSpec& spec) { debug_program(commands, spec); });
    dialog->open();
}

void add_debug_program_entry(CommandMenu& menu, FileCommands& commands) {
    menu.add({"file.debug_program",
              "&Debug Program…",
              "program",
              "Run your own program or .cu file, and click its pixels or threads",
              {"Ctrl+Shift+D"}},
             [&commands] {
                 const Program& program = commands.session().program();
                 ask_to_debug(commands, program.active() ? &program.spec() : nullptr);
             });
}

void add_example_programs(CommandMenu& menu, FileCommands& commands, const std::filesystem::path& folder) {
    for (const std::vector<ExampleProgram>& group : {five_failures(), other_examples()}) {
        menu.addSeparator();
        for (const ExampleProgram& example : group) {
            const std::filesystem::path& file = example.spec.target;
            ProgramSpec spec = example.spec;
            spec.folder = std::filesystem::absolute(folder);
            spec.target = spec.folder / file;
            const bool found = QFileInfo::exists(from_path(spec.target));
            menu.add(
                {"file.example." + from_path(file.stem() == "main" ? file.parent_path() : file.stem()),
                 example.title, "program", example.spec.story},
                [&commands, spec] { debug_program(commands, spec); },
                [found] { return QString(found ? "" : "The example was not found."); });
        }
    }
}

} // namespace raystack::gui
