// Ways of declaring a flag that several commands share.
#pragma once

#include "options/flag_values.h"
#include "support/error.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace raystack::cli {

inline CLI::Option* add_text(CLI::App& command, const char* name, const char* form, const char* help,
                             const std::function<void(const std::string&)>& store) {
    return command.add_option_function<std::string>(name, store, help)->type_name(form)->take_last();
}

inline void add_input(CLI::App& command, const char* name, const char* help, std::filesystem::path& input) {
    const auto store = [&input, name](const std::string& path) {
        if (path.empty()) throw InputError(fmt::format("the name given for {} is empty", name));
        input = path;
    };
    command.add_option_function<std::string>(name, store, help)->type_name("")->required();
}

inline CLI::Option* add_tolerance(CLI::App& command, double& tolerance) {
    return add_text(command, "--tolerance", "T",
                    "Floating-point numbers at most T apart are equal (0: same bits)",
                    [&tolerance](const std::string& text) {
                        tolerance = parse_number("--tolerance", text);
                        if (tolerance < 0) throw InputError("--tolerance cannot be negative");
                    });
}

} // namespace raystack::cli
