#include "shell/look_flags.h"

#include "shell/flags.h"

namespace raystack::cli {

void add_look_flags(CLI::App& command, LookArguments& look) {
    command.add_flag("--why", look.why, "Split the pixel's colour by light, by bounce and by object");
    add_text(command, "--until", "CONDITION", "Show the first step where this holds: 'pdf < 1e-6'",
             [&look](const std::string& text) { look.until = parse_condition(text); });
    const auto add_filters = [&look](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) look.filters.push_back(parse_filter(text));
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--filter", add_filters, "List the samples that meet an object, material, light, depth or kind")
        ->type_name("WHAT=NAME")
        ->allow_extra_args(false);
}

} // namespace raystack::cli
