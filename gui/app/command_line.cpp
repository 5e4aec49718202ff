#include "app/command_line.h"

#include "model/user_kernel.h"
#include "support/error.h"
#include "support/file.h"
#include "support/version.h"

#include <CLI/CLI.hpp>

#include <utility>

namespace raystack::gui {
namespace {

/// The build folder has the layout of an installation, with a link to the checkout's scenes.
std::filesystem::path bundled_scenes() {
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe");
    return std::filesystem::weakly_canonical(program.parent_path().parent_path() / "share/raystack/scenes");
}

} // namespace

std::optional<CommandLine> parse_command_line(int argc, const char* const* argv) {
    CommandLine line{bundled_scenes()};
    const std::filesystem::path hall = line.examples / "hall.rscene";
    line.file = hall;

    CLI::App app("RayStack's editor: render a scene, click a pixel, see its rays", "raystack-editor");
    app.set_version_flag("--version", version());
    app.get_formatter()->column_width(32);
    app.footer("Examples:\n"
               "  raystack-editor model.glb\n"
               "  raystack-editor tracer.cu\n"
               "  raystack-editor model.glb --remote gpu-server\n"
               "  raystack-editor scenes/box.rscene --integrator my_kernel.cu\n"
               "  raystack-editor scenes/hall.rscene --stack 3 --pixel 480,330\n"
               "  raystack-editor scenes/box.rscene --spp 16 --screenshot window.png\n\n"
               "Exit codes: 0 done, 2 bad usage or input, 3 device or program failure.");
    const auto add = [&](const char* name, const char* form, const char* help,
                         const std::function<void(const std::string&)>& store) {
        return app.add_option_function<std::string>(name, store, help)->type_name(form);
    };
    add("FILE", "", "A .rscene, a model, a screenshot, a .rcapture or a .cu (the bundled hall)",
        [&](const std::string& text) { line.file = text; });
    add("--pixel", "X,Y", "Capture this pixel, counted from the top left", [&](const std::string& text) {
        line.pixel = parse_pixel(text);
    })->take_last();
    add("--screenshot", "OUT.png", "Render, capture, save the window and exit; needs no display",
        [&](const std::string& text) { line.screenshot = text; })
        ->take_last();
    add_scene_options(app, line.options);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw InputError(explain(app, error) + "; see raystack-editor --help");
    }
    if (line.screenshot && extension_of(*line.screenshot) != ".png")
        throw InputError("--screenshot writes a PNG, so its name must end in .png", *line.screenshot);
    if (!line.options.integrator && is_kernel_file(line.file))
        line.options.integrator = std::exchange(line.file, hall).string();
    return line;
}

} // namespace raystack::gui
