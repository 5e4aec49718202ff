#include "shell/arguments.h"

#include <tbb/global_control.h>

#include <algorithm>

int main(int argc, char** argv) {
    using namespace raystack;
    try {
        cli::Arguments arguments;
        cli::Command* command = cli::parse(argc, argv, arguments);
        std::optional<tbb::global_control> threads;
        if (arguments.options.cpu_threads > 0)
            threads.emplace(tbb::global_control::max_allowed_parallelism, arguments.options.cpu_threads);
        return command != nullptr ? command(arguments) : Done;
    } catch (...) {
        char** const end = std::find(argv, argv + argc, std::string_view("--")); // the rest is not ours
        return report_failure(std::current_exception(), "raystack", asks_for_json(std::span(argv, end)));
    }
}
