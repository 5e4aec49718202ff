#include "app/editor.h"
#include "app/outcome.h"

#include <algorithm>
#include <span>
#include <string_view>

int main(int argc, char** argv) {
    using namespace raystack::gui;
    try {
        if (const std::optional<CommandLine> line = parse_command_line(argc, argv)) run_editor(*line);
        return Done;
    } catch (const std::exception&) {
        // Straight from the words, since the error may be that they could not be parsed.
        const auto is_json = [](std::string_view word) { return word == "--json"; };
        return report_failure(std::current_exception(), std::ranges::any_of(std::span(argv, argc), is_json));
    }
}
