#include "shell/probe_flags.h"

#include "shell/flags.h"
#include "support/file.h"

#include <climits>

namespace raystack::cli {
namespace {

std::uint64_t parse_index(const char* flag, const std::string& text) {
    const std::int64_t number = parse_integer(flag, text);
    if (number < 0) throw InputError(fmt::format("{} counts from 0, so it cannot be {}", flag, number));
    return number;
}

/// The text becomes a term of RAYSTACK_CAPTURE.
std::string parse_name(const char* flag, const std::string& text) {
    if (text.empty() || text.find(';') != std::string::npos)
        throw InputError(fmt::format(R"({} takes a name without ";", not "{}")", flag, text));
    return text;
}

std::string parse_element(const std::string& text) {
    const std::size_t open = text.rfind('[');
    if (open == std::string::npos || !text.ends_with(']'))
        throw InputError(fmt::format(R"(--element takes NAME[INDEX], such as x[3], not "{}")", text));
    return fmt::format("{}[{}]", parse_name("--element", text.substr(0, open)),
                       parse_integer("--element", text.substr(open + 1, text.size() - open - 2), 0, INT_MAX));
}

Site parse_place(const std::string& text) {
    const std::size_t start = text.rfind(':') + 1;
    const std::filesystem::path file = start == 0 ? "" : text.substr(0, start - 1);
    return {"", file.lexically_normal(), parse_integer("--first-failing", text.substr(start), 1, INT_MAX)};
}

void add_list(CLI::App& command, const char* name, const char* form, const char* help,
              std::vector<std::string>& list) {
    const auto store = [&list, name](const std::string& text) {
        if (text.empty()) throw InputError(fmt::format("{} needs a value", name));
        list.push_back(text);
    };
    add_text(command, name, form, help, store)->trigger_on_parse();
}

void add_choice(CLI::App& command, ProbeArguments& probe) {
    Request& request = probe.request;
    command.option_defaults()->group("Whom to capture (thread 0)");
    add_text(command, "--thread", "N", "By its linear index in the launch",
             [&](const std::string& text) { request.thread = parse_index("--thread", text); });
    add_text(command, "--warp", "N", "All of its threads",
             [&](const std::string& text) { request.warp = parse_index("--warp", text); });
    add_text(command, "--pixel", "X,Y", "Whoever says RS_PIXEL(X, Y), in any launch",
             [&](const std::string& text) { request.pixel = parse_pixel(text); });
    add_text(command, "--terms", "TERMS", "As RAYSTACK_CAPTURE takes them: 'warp:3;kernel:shade'",
             [&](const std::string& text) {
                 raystack::probe::Request parsed;
                 if (const std::string problem = raystack::probe::read_request(text, parsed);
                     !problem.empty())
                     throw InputError("--terms: " + problem);
                 if (text.empty()) throw InputError("--terms needs a value");
                 request.terms = text;
             });
    command.add_flag("--first-finding", probe.first_finding,
                     "Scan, then capture where the first finding was");
    add_text(command, "--first-failing", "[FILE:]LINE", "Scan, then capture where that RS_CHECK first failed",
             [&](const std::string& text) { probe.first_failing = parse_place(text); });
    add_text(command, "--kernel", "NAME", "Only in this kernel; \"host\" is host code",
             [&](const std::string& text) { request.kernel = parse_name("--kernel", text); });
    add_text(command, "--launch", "N", "Only in this launch, from 0; with --kernel, among its launches",
             [&](const std::string& text) { request.launch = parse_integer("--launch", text, 0, INT_MAX); });
}

void add_checks(CLI::App& command, Arguments& arguments) {
    ProbeArguments& probe = arguments.probe;
    Request& request = probe.request;
    command.option_defaults()->group("What to look for");
    add_text(command, "--element", "NAME[I]", "List the readers and writers of a Tracked element",
             [&](const std::string& text) { request.element = parse_element(text); });
    command.add_flag("--shapes", request.shapes, "Repeat launches in other block shapes and orders");
    command.add_flag("--orders", request.orders, "Repeat launches in other orders only");
    add_text(command, "--against", "BUILD", "Compare with a second build: cpu, cuda, debug or disabled",
             [&](const std::string& text) {
                 if (text != "cpu" && text != "cuda" && text != "debug" && text != "disabled")
                     throw InputError(fmt::format(
                         R"(--against must be one of cpu, cuda, debug, disabled, not "{}")", text));
                 probe.against = text;
             });
    add_text(command, "--against-program", "PATH", "Compare with another program, given the same arguments",
             [&](const std::string& text) { probe.against_program = text; });
    add_text(command, "--against-output", "FILE", "Save the second build's capture as a .rcapture",
             [&](const std::string& text) { probe.against_output = text; });
    add_tolerance(command, arguments.tolerance);
}

void add_building(CLI::App& command, ProbeArguments& probe) {
    command.option_defaults()->group("Building");
    add_list(command, "-D", "NAME[=VALUE]", "Define a macro", probe.defines);
    add_list(command, "-I", "FOLDER", "Look for headers there", probe.includes);
    add_list(command, "--flag", "ANY", "Pass it to the compiler, last: --flag=-mfma", probe.flags);
    add_list(command, "--cpu-flag", "ANY", "The same, in a build for the CPU only", probe.cpu_flags);
    add_list(command, "--cuda-flag", "ANY", "The same, in a build for the GPU only", probe.cuda_flags);
    command.add_flag("--debug", probe.debug, "Build with -G, or -O0 -g for the CPU");
    add_text(command, "--build-command", "COMMAND", "Have a shell run this first: make",
             [&](const std::string& text) { probe.build_command = text; });
}

void add_running(CLI::App& command, ProbeArguments& probe) {
    command.option_defaults()->group("Running");
    add_text(command, "--time-limit", "SECONDS", "Stop the program after this long (60)",
             [&](const std::string& text) {
                 probe.time_limit = parse_number("--time-limit", text);
                 if (probe.time_limit <= 0) throw InputError("--time-limit must be more than 0");
             });
    add_list(command, "--setenv", "NAME=VALUE", "Add to the environment of the build and the program",
             probe.environment);
    add_text(command, "--stdout", "FILE", "Save the program's standard output",
             [&](const std::string& text) { probe.stdout_file = text; });
    add_text(command, "--image", "FILE", "The image that the program writes, if it publishes none",
             [&](const std::string& text) { probe.image = text; });
    add_text(command, "--save-image", "FILE", "Save the program's picture as .png, .exr or .pfm",
             [&](const std::string& text) { probe.save_image = text; });
    add_text(command, "--records", "N", "The buffer to start with, for one launch (1048576)",
             [&](const std::string& text) {
                 probe.request.records = parse_integer("--records", text, 16, most_records);
             });
    add_text(command, "--tracked", "N", "How many Tracked elements can be checked for races",
             [&](const std::string& text) {
                 probe.request.tracked = parse_integer("--tracked", text, 1, raystack::probe::most_tracked);
             });
}

void add_front_end(CLI::App& command, ProbeArguments& probe) {
    command.option_defaults()->group("For a front end");
    add_text(command, "--builds", "FOLDER", "Keep builds there, and reuse any that is there, however old",
             [&](const std::string& text) { probe.builds = std::filesystem::absolute(text); });
    add_text(command, "--live", "FOLDER",
             "Exchange frames and requests there, if the program keeps rendering",
             [&](const std::string& text) { probe.live = std::filesystem::absolute(text); });
    command.add_flag("--relay", probe.relay, "No report: pass the program's output to standard error");
}

bool is_source(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".cu" || extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

} // namespace

void add_probe_flags(CLI::App& command, Arguments& arguments) {
    ProbeArguments& probe = arguments.probe;
    command
        .add_option_function<std::vector<std::string>>(
            "FILE.cu", [&](const auto& names) { probe.sources.assign(names.begin(), names.end()); },
            "Sources to build. Their arguments follow --; without sources, a program and its arguments do")
        ->type_name("");
    add_choice(command, probe);
    add_checks(command, arguments);
    add_building(command, probe);
    add_running(command, probe);
    add_front_end(command, probe);
    command.option_defaults()->group("On another machine");
    add_list(command, "--send", "PATH", "With --remote: send this file or folder too, beside the sources",
             probe.sent);
    add_text(command, "--mirror", "FOLDER", "", [&](const std::string& text) {
        probe.mirror = text;
    })->group("");
}

void check_probe_flags(const ProbeArguments& probe) {
    const auto refuse = [](bool wrong, const char* cause) {
        if (wrong) throw InputError(fmt::format("{}; see raystack probe --help", cause));
    };
    for (const std::filesystem::path& source : probe.sources) {
        if (!is_source(source))
            throw InputError("this is not a .cu or .cpp file; a program and its arguments go after --",
                             source);
    }
    const bool builds = !probe.sources.empty();
    refuse(!builds && probe.command.empty(), "give a FILE.cu, or -- PROGRAM");
    refuse(!builds && is_source(probe.command.front()),
           "a source file goes before --, and its arguments after");

    for (const std::string& assignment : probe.environment)
        refuse(assignment.find('=') == std::string::npos || assignment.starts_with('='),
               "--setenv takes NAME=VALUE");

    const Request& request = probe.request;
    const std::array choices = {request.thread.has_value(), request.warp.has_value(),
                                request.pixel.has_value(), probe.first_finding,
                                probe.first_failing.has_value()};
    refuse(std::ranges::count(choices, true) > 1,
           "give only one of --thread, --warp, --pixel, --first-finding and --first-failing");
    refuse(request.terms && (std::ranges::count(choices, true) > 0 || request.kernel || request.launch),
           "--terms makes the whole choice, so leave out the other flags that choose");
    refuse(probe.against_output && !probe.against && !probe.against_program,
           "--against-output needs --against or --against-program");
    refuse(request.pixel && std::min(request.pixel->x, request.pixel->y) < 0, "--pixel cannot be negative");
    refuse(request.shapes && request.orders, "--shapes includes --orders, so give only one");
    refuse(probe.against && probe.against_program, "give only one of --against and --against-program");
    refuse(probe.against && probe.debug, "--against compares an optimised build, so leave out --debug");
    refuse(probe.against && !builds, "--against needs a FILE.cu to build; --against-program takes a program");
    const bool passes_flags = !probe.defines.empty() || !probe.includes.empty() || !probe.flags.empty() ||
                              !probe.cpu_flags.empty() || !probe.cuda_flags.empty();
    refuse(!builds && (probe.debug || passes_flags), "-D, -I, --flag and --debug need a FILE.cu to build");
}

} // namespace raystack::cli
