#include "shell/arguments.h"
#include "shell/reconnect.h"

#include <tbb/global_control.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace raystack::cli {
namespace {

ExitCode run_command_line(int argc, char** argv) try {
    Arguments arguments;
    Command* command = parse(argc, argv, arguments);
    std::optional<tbb::global_control> threads;
    if (arguments.options.cpu_threads > 0)
        threads.emplace(tbb::global_control::max_allowed_parallelism, arguments.options.cpu_threads);
    return command != nullptr ? run_reconnecting(*command, arguments) : Done;
} catch (...) {
    char** const end = std::find(argv, argv + argc, std::string_view("--")); // the rest is not ours
    return report_failure(std::current_exception(), "raystack", asks_for_json(std::span(argv, end)));
}

} // namespace
} // namespace raystack::cli

int main(int argc, char** argv) {
    const raystack::ExitCode code = raystack::cli::run_command_line(argc, argv);
    if (code != raystack::ProgramFailure) return code;
    std::fflush(nullptr);
    std::_Exit(code); // CUDA's own tidying would wait for a kernel that has hung
}
