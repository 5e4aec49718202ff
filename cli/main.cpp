#include "report/json_report.h"
#include "report/text_report.h"
#include "shell/arguments.h"
#include "support/error.h"

#include <nlohmann/json.hpp>
#include <tbb/global_control.h>

#include <algorithm>
#include <cstdio>
#include <span>

namespace {

using namespace raystack;

/// `json` comes straight from the words, since the error may be that they could not be parsed.
int fail(const Error& error, bool json, cli::ExitCode code) {
    if (json) {
        std::puts(json_report(error).dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
    } else {
        std::fprintf(stderr, "raystack: %s\n", printable(error.what()).c_str());
    }
    return code;
}

int run(int argc, char** argv) {
    const bool json =
        std::ranges::any_of(std::span(argv, argc), [](std::string_view word) { return word == "--json"; });
    try {
        cli::Arguments arguments;
        cli::Command* command = cli::parse(argc, argv, arguments);
        std::optional<tbb::global_control> threads;
        if (arguments.options.cpu_threads > 0)
            threads.emplace(tbb::global_control::max_allowed_parallelism, arguments.options.cpu_threads);
        return command != nullptr ? command(arguments) : cli::Done;
    } catch (const InputError& error) {
        return fail(error, json, cli::BadInput);
    } catch (const Error& error) {
        return fail(error, json, cli::Failure);
    } catch (const std::bad_alloc&) {
        return fail(Error("out of memory"), json, cli::Failure);
    } catch (const std::exception& error) {
        return fail(Error(error.what()), json, cli::Failure);
    }
}

} // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (...) { // even the message could not be made
        return cli::Failure;
    }
}
