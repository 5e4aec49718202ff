#include "shell/arguments.h"

#include <tbb/global_control.h>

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
        return report_failure(std::current_exception(), "raystack", asks_for_json(std::span(argv, argc)));
    }
}
