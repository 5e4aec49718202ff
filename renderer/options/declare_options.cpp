#include "options/scene_options.h"

#include "device/device_name.h"
#include "support/error.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace raystack {

void add_device_options(CLI::App& app, SceneOptions& options) {
    const auto set_device = [&options](const std::string& text) {
        if (text != "auto" && text != "cpu" && !card_named(text))
            throw InputError(
                fmt::format(R"(--device must be one of auto, cpu, cuda, cuda:N, not "{}")", text));
        options.device = text;
    };
    app.add_option_function<std::string>("--device", set_device,
                                         "auto is cuda where it works, and otherwise cpu")
        ->type_name("auto|cpu|cuda|cuda:N")
        ->take_last()
        ->group("Device");
    const auto set_threads = [&options](const std::string& text) {
        options.cpu_threads = parse_integer("--cpu-threads", text, 0, 65536);
    };
    app.add_option_function<std::string>("--cpu-threads", set_threads, "The most threads to use; 0 is all")
        ->type_name("N")
        ->take_last()
        ->group("Device");
    const auto set_host = [&options](const std::string& text) {
        remote::check_address({text});
        options.remote.host = text;
    };
    app.add_option_function<std::string>("--remote", set_host, "Use a device of that machine, through ssh")
        ->type_name("HOST")
        ->take_last()
        ->group("Device");
    app.add_option("--remote-program", options.remote.program, "raystack there, if it is not on the PATH")
        ->type_name("PATH")
        ->take_last()
        ->needs("--remote")
        ->group("Device");
}

void add_scene_options(CLI::App& app, SceneOptions& options) {
    app.add_flag("--json", options.json, "Print one JSON object and nothing else");
    add_device_options(app, options);

    const char* group = "Settings, in place of the scene's";
    const auto add = [&](const char* name, SceneOptions::Flag& flag, const char* form, const char* help) {
        app.add_option_function<std::string>(
               name, [&flag](const std::string& text) { flag = text; }, help)
            ->type_name(form)
            ->take_last()
            ->group(group);
    };
    add("--size", options.size, "WxH", "Image size (a model: 1280x720)");
    add("--region", options.region, "X,Y,W,H", "Render only these pixels, and leave the rest black");
    add("--spp", options.spp, "N", "Samples in each pixel (64)");
    add("--depth", options.depth, "N", "Most segments in a path; 1 shows emitters only (8)");
    add("--seed", options.seed, "N", "Chooses the random numbers (0)");
    add("--stack", options.stack, "N", "Slots in the Whitted tracer's ray stack (16)");
    add("--integrator", options.integrator, "path|whitted|FILE.cu", "How light is traced (path)");
    add("--clamp", options.clamp, "MAX", "Dim indirect light that is brighter than this (0: off)");
    add("--regularise", options.regularise, "R", "The least roughness after a rough bounce (0: off)");
    add("--env", options.env, "R,G,B|FILE", "A uniform sky, or an .exr or .hdr panorama");
    add("--exposure", options.exposure, "STOPS|auto", "Brightens a PNG or the window (auto)");
    add("--tonemap", options.tonemap, "NAME", "none, reinhard or filmic (filmic)");

    group = "Kernel";
    app.add_flag("--allow-kernel", options.allow_kernel, "Compile and run the kernel that the scene names")
        ->group(group);
    app.add_option("--set", options.kernel_values, "Give one of the kernel's parameters a value")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false)
        ->group(group);
    add("--build", options.build, "WORD,...", "strict, fused or fast; optimised or debug (strict,optimised)");
    add("--time-limit", options.time_limit, "SECONDS", "When a sample counts as an endless loop (5)");

    group = "Camera";
    add("--camera", options.camera, "NAME|auto", "One of the scene's cameras, or one that frames it all");
    add("--look-from", options.look_from, "X,Y,Z", "Where to stand");
    add("--look-at", options.look_at, "X,Y,Z", "What to face (the middle of the scene)");
    add("--up", options.up, "X,Y,Z", "Which way is up (0,1,0)");
    add("--fov", options.fov, "DEGREES", "Vertical field of view");
}

std::string explain(const CLI::App& app, const CLI::ParseError& error) {
    // A misspelt flag comes first, since it is often why a required one is missing.
    const std::vector<std::string> unused = app.remaining(true);
    for (const std::string& word : unused)
        if (word.starts_with("--") && word != "--") return "unknown flag " + word;

    std::string message = error.what();
    if (dynamic_cast<const CLI::ArgumentMismatch*>(&error) != nullptr && message.ends_with(" missing"))
        return message.substr(0, message.find(':')) + " needs a value";
    if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr && !unused.empty())
        return fmt::format(R"(unexpected argument "{}")", unused.front());
    return message;
}

} // namespace raystack
