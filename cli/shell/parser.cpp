#include "commands/commands.h"
#include "shell/completion.h"
#include "shell/flags.h"
#include "shell/long_job.h"
#include "shell/output.h"
#include "shell/probe_flags.h"
#include "support/error.h"
#include "support/version.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <climits>

namespace raystack::cli {
namespace {

constexpr const char* scene_help =
    "A .rscene, a screenshot, or a glTF, GLB, OBJ, FBX, PLY, STL or Collada model";
constexpr const char* name_a_command =
    "name a command: render, trace, scan, layer, warp, miss, compare, "
    "info, import, show, diff, probe, doctor or serve; see raystack --help";

class Parser {
public:
    explicit Parser(Arguments& arguments) : arguments_(arguments) {
        app_.set_version_flag("--version", version());
        app_.require_subcommand(0, 1);
        app_.get_formatter()->column_width(32);
        app_.footer("Examples:\n"
                    "  raystack render scenes/box.rscene -o box.png\n"
                    "  raystack trace scenes/box.rscene --pixel 600,500 --sample 0\n"
                    "  raystack probe my_kernel.cu --first-finding\n"
                    "  raystack render --help\n\n"
                    "Exit codes: 0 done, 1 findings, 2 bad usage or input, 3 device or program failure.");
        add_rendering_commands();
        add_file_commands();
        add_capture_commands();
        add_installation_commands();
    }

    Command* parse(std::vector<std::string> words) {
        put_command_first(words);
        if (!words.empty()) arguments_.words.assign(words.begin() + 1, words.end());
        take_program(words);
        std::ranges::reverse(words); // as CLI11 takes them
        try {
            app_.parse(words);
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return nullptr;
        } catch (const CLI::ParseError& error) {
            const auto chosen = app_.get_subcommands();
            if (chosen.empty()) throw InputError(name_a_command);
            throw InputError(
                fmt::format("{}; see raystack {} --help", explain(app_, error), chosen.front()->get_name()));
        }
        if (!shell_.empty()) {
            print(completion_script(app_, shell_));
            return nullptr;
        }
        if (chosen_ == nullptr) throw InputError(name_a_command);
        if (chosen_ == run_probe) check_probe_flags(arguments_.probe);
        return chosen_;
    }

private:
    /// Flags may precede the command, and "help render" is "render --help".
    void put_command_first(std::vector<std::string>& words) const {
        if (words.empty()) return;
        if (words.front() == "help") words.front() = "--help";
        if (words.front() == "--version") return;
        const auto command = std::ranges::find_if(words, [this](const std::string& word) {
            return !app_.get_subcommands([&](const CLI::App* any) { return any->get_name() == word; })
                        .empty();
        });
        if (command != words.begin() && !words.front().starts_with('-'))
            throw InputError(fmt::format(R"("{}" is not a command; {})", words.front(), name_a_command));
        if (command != words.end()) std::rotate(words.begin(), command, command + 1);
    }

    /// What follows "--" is the probed program's, whatever it looks like.
    void take_program(std::vector<std::string>& words) {
        const auto dashes = std::ranges::find(words, "--");
        if (dashes == words.end() || words.front() != "probe") return;
        arguments_.probe.command.assign(dashes + 1, words.end());
        words.erase(dashes, words.end());
    }

    void add_rendering_commands() {
        CLI::App& render =
            add("render", run_render, "Render a scene to an image",
                "  raystack render scenes/box.rscene -o box.png\n"
                "  raystack render model.glb --env sky.exr --size 1920x1080 --spp 256 -o model.exr\n\n"
                "Ctrl+C writes the samples that are done, and a checkpoint that --resume goes on from.");
        add_scene(render, "SCENE");
        add_output(render, ".png (exposed and tone-mapped), or .exr or .pfm (linear)")->required();
        add_tuning(render);
        add_long_job_flags(render, arguments_.long_job);

        CLI::App& trace =
            add("trace", run_trace, "Capture one pixel, and print its trees of rays",
                "  raystack trace scenes/box.rscene --pixel 600,500 --spp 4\n"
                "  raystack trace scenes/hall.rscene --pixel 640,400 --sample 0 -o pixel.rcapture");
        add_scene(trace, "SCENE");
        add_pixel(trace);
        add_capture_flags(trace);
        add_output(trace, "Save the capture as a .rcapture");
        add_block(trace);

        CLI::App& scan = add("scan", run_scan, "List every finding in the frame; exit with 1 if there is one",
                             "  raystack scan scenes/hall.rscene --stack 3 --depth 16\n"
                             "  raystack scan model.glb --spp 8 --json");
        add_scene(scan, "SCENE");
        add_tuning(scan);
        add_long_job_flags(scan, arguments_.long_job);
        scan.add_flag("--outliers", arguments_.find.outliers,
                      "Also rank the samples that stand out, and name the factor to blame");
        add_finding_commands();
        add_compare_command();

        CLI::App& serve = add("serve", run_serve, "Work for an editor, over standard input and output",
                              "  raystack serve --device cpu\n\nThe editor starts this by itself.");
        add_device_options(serve, arguments_.options);
        serve.add_flag("--link", arguments_.link, "Be the far end of --remote, which gives this by itself");
    }

    void add_finding_commands() {
        FindArguments& find = arguments_.find;
        const auto set_name = [&find](const std::string& text) { find.name = text; };

        CLI::App& layer = add("layer", run_layer, "Make an image of one value in every pixel",
                              "  raystack layer scenes/box.rscene --value normals -o normals.png\n"
                              "  raystack layer scenes/box.rscene --value bsdf.pdf --bounce 2 -o pdf.exr");
        add_scene(layer, "SCENE");
        add_text(layer, "--value", "NAME",
                 "Any watched value; or normals, albedo, depth, uv, object-id, path-length, "
                 "stack-high-water, bvh-cost or variance",
                 set_name)
            ->required();
        add_count(layer, "--bounce", "Take the value after this many rays (where it first comes)",
                  find.bounce);
        add_count(layer, "--sample", "The sample to take it from (0)", arguments_.sample);
        layer.add_flag_callback(
            "--log", [&find] { find.logarithmic = true; },
            "A logarithmic scale (if the values span three decades)");
        layer.add_flag_callback("--linear", [&find] { find.logarithmic = false; }, "A linear scale");
        add_output(layer, ".png (false colour), or .exr or .pfm (the numbers)")->required();

        CLI::App& warp = add("warp", run_warp, "Show a value across a pixel's warp, and where the lanes part",
                             "  raystack warp scenes/box.rscene --pixel 600,500 --value bsdf.pdf --bounce 2");
        add_scene(warp, "SCENE");
        add_pixel(warp);
        add_count(warp, "--sample", "The sample that the warp runs (0)", arguments_.sample);
        add_text(warp, "--value", "NAME", "A watched value", set_name);
        add_count(warp, "--bounce", "Take the value after this many rays (where it first comes)",
                  find.bounce);
        add_block(warp);

        CLI::App& miss =
            add("miss", run_miss, "Say why a ray did not hit an object",
                "  raystack miss scenes/hall.rscene --pixel 480,270 --ray 2 --object glass-pane");
        add_scene(miss, "SCENE");
        add_pixel(miss);
        add_count(miss, "--sample", "The ray's sample (0)", arguments_.sample);
        add_count(miss, "--ray", "Its id, as trace prints it (0, the camera ray)", find.ray);
        add_text(miss, "--object", "NAME", "The object's name or id", set_name)->required();
    }

    void add_compare_command() {
        CompareArguments& compare = arguments_.compare;
        CLI::App& command = add(
            "compare", run_compare, "Compare two builds, or test for bias; exit with 1 if they differ",
            "  raystack compare scenes/box.rscene --spp 16 --against fused -o map.png\n"
            "  raystack compare scenes/box.rscene --spp 16 --against fused --pixel 600,500\n"
            "  raystack compare scenes/box.rscene --integrator my.cu --device cpu --against cuda,fast\n"
            "  raystack compare scenes/box.rscene --integrator my.cu --size 240x160 --against path\n\n"
            "Side A is the scene with its flags. Ctrl+C gives the causes, or the batches, that are done.");
        add_scene(command, "SCENE");
        add_text(
            command, "--against", "WORD,...",
            "What side B changes: strict, fused or fast; optimised or debug; cpu or cuda. Or path, to test "
            "for bias against the built-in path tracer",
            [&compare](const std::string& text) { compare.against = text; })
            ->required();
        add_output(command, "The map: .png (false colour), or .exr or .pfm (the numbers)");
        add_text(command, "--causes", "N|all", "Explain this many of the most changed pixels (100)",
                 [&compare](const std::string& text) {
                     compare.causes = text == "all" ? INT_MAX : parse_integer("--causes", text, 0, INT_MAX);
                 });
        add_text(command, "--pixel", "X,Y", "Explain this pixel alone, step by step",
                 [&compare](const std::string& text) { compare.pixel = parse_pixel(text); });
        add_count(command, "--sample", "With --pixel, this sample (the one that moved most)",
                  arguments_.sample);
        add_tolerance(command, arguments_.tolerance)
            ->description("A change or a bias of up to this share passes: 0.01 is 1% (0)");
        add_tuning(command);
    }

    void add_file_commands() {
        CLI::App& info = add("info", run_info, "Count what a scene or model holds",
                             "  raystack info scenes/instances.rscene\n  raystack info model.fbx --json");
        add_scene(info, "SCENE");

        CLI::App& import =
            add("import", run_import, "Write a .rscene for a model",
                "  raystack import model.glb -o model.rscene\n"
                "  raystack import model.obj --env sky.exr --spp 256 -o lit.rscene\n\n"
                "The scene refers to the model and its images by relative paths: keep them together.");
        add_scene(import, "MODEL");
        add_output(import, "The .rscene to write")->required();
    }

    void add_capture_commands() {
        CLI::App& show =
            add("show", run_show, "Print a saved capture",
                "  raystack show pixel.rcapture\n  raystack show pixel.rcapture --sample 3 --json");
        add_input(show, "CAPTURE", "A .rcapture", arguments_.input);
        add_capture_flags(show);
        add_json(show);

        CLI::App& diff =
            add("diff", run_diff, "Compare two captures or two images; exit with 1 if they differ",
                "  raystack diff cpu.rcapture gpu.rcapture\n"
                "  raystack diff before.exr after.exr --tolerance 1e-4");
        add_input(diff, "A", "A .rcapture, or a PNG, EXR, PFM, PPM, JPEG, TGA, BMP or HDR image",
                  arguments_.input);
        add_input(diff, "B", "Another of the same kind", arguments_.other_input);
        add_tolerance(diff, arguments_.tolerance);
        add_json(diff);

        CLI::App& probe =
            add("probe", run_probe, "Debug your own CUDA program; exit with 1 if it has findings",
                "  raystack probe tracer.cu --first-finding\n"
                "  raystack probe tracer.cu --against debug -- scene.txt\n"
                "  raystack probe --pixel 320,200 -o pixel.rcapture -- ./tracer --spp 4");
        add_capture_flags(probe);
        add_output(probe, "Save the capture as a .rcapture");
        add_json(probe);
        add_probe_flags(probe, arguments_);
        probe.get_option("--device")->group("Building");
        for (const char* name : {"--remote", "--remote-program"})
            probe.get_option(name)->group("On another machine");
    }

    void add_installation_commands() {
        CLI::App& doctor =
            add("doctor", run_doctor, "Check the devices, driver and compilers, and say what is missing",
                "  raystack doctor\n  raystack doctor --remote gpu-server");
        add_json(doctor);
        for (const char* name : {"--remote", "--remote-program"}) doctor.get_option(name)->group("Device");

        app_.add_subcommand("completion", "Print a script that completes commands and flags in a shell")
            ->footer("Example:\n  source <(raystack completion bash)")
            ->add_option("SHELL", shell_, "bash, zsh or fish")
            ->type_name("")
            ->required();
    }

    /// For a command that uses no device. A script may still give the device's flags to every command.
    void add_json(CLI::App& command) {
        command.add_flag("--json", arguments_.options.json, "Print one JSON object and nothing else");
        add_device_options(command, arguments_.options);
        for (const char* name : {"--device", "--cpu-threads", "--remote", "--remote-program"})
            command.get_option(name)->group("");
    }

    CLI::App& add(const char* name, Command& command, const char* summary, const char* examples) {
        return *app_.add_subcommand(name, summary)
                    ->footer(std::string("Examples:\n") + examples)
                    ->callback([this, &command] { chosen_ = &command; });
    }

    void add_scene(CLI::App& command, const char* name) {
        add_input(command, name, scene_help, arguments_.input);
        add_scene_options(command, arguments_.options);
    }

    CLI::Option* add_output(CLI::App& command, const char* help) {
        return add_text(command, "-o,--output", "FILE", help,
                        [this](const std::string& path) { arguments_.output = path; });
    }

    void add_capture_flags(CLI::App& command) {
        add_count(command, "--sample", "Show this sample alone, with every value and its line",
                  arguments_.sample);

        add_text(command, "--history", "NAME", "Show this watched value turn by turn, with a plot",
                 [this](const std::string& text) { arguments_.history = text; });
        add_look_flags(command, arguments_.look);
        add_share_flags(command, arguments_.share);
    }

    void add_pixel(CLI::App& command) {
        add_text(command, "--pixel", "X,Y", "From the top left", [this](const std::string& text) {
            arguments_.pixel = parse_pixel(text);
        })->required();
    }

    static void add_count(CLI::App& command, const char* name, const char* help, std::optional<int>& count) {
        add_text(command, name, "N", help,
                 [name, &count](const std::string& text) { count = parse_integer(name, text, 0, INT_MAX); });
    }

    void add_block(CLI::App& command) {
        add_text(command, "--block", "WxH", "Threads in a block (8x16); changes no pixel",
                 [this](const std::string& text) { arguments_.block = parse_size("--block", text); })
            ->group("Device");
    }

    void add_tuning(CLI::App& command) {
        add_block(command);
        add_text(command, "--launch-size", "N", "Threads in a launch (by measured time); changes no pixel",
                 [this](const std::string& text) {
                     arguments_.launch_size = parse_integer("--launch-size", text, 1, INT_MAX);
                 })
            ->group("Device");
    }

    Arguments& arguments_;
    CLI::App app_{"RayStack: a GPU ray tracer that explains its pixels", "raystack"};
    Command* chosen_ = nullptr;
    std::string shell_; ///< whose completion is asked for
};

} // namespace

Command* parse(int argc, const char* const* argv, Arguments& arguments) {
    return Parser(arguments).parse({argv + std::min(argc, 1), argv + argc});
}

} // namespace raystack::cli
