#include "jit/diagnostics.h"

#include <algorithm>
#include <regex>
#include <sstream>

namespace raystack {
namespace {

constexpr std::size_t most_diagnostics = 100;

bool is_users(const std::string& file, const Recipe& recipe) {
    return recipe.sources && std::ranges::count(recipe.sources->data.files, file, &SourceFile::path) > 0;
}

/// The place in the user's files that a note about a macro or a template names.
std::optional<std::pair<std::string, int>> users_place(const std::string& line, const Recipe& recipe) {
    static const std::regex gcc(
        R"(^(.+?):(\d{1,9}):\d+: +(?:required from|note: in expansion|note: in instantiation))");
    static const std::regex nvrtc(R"( at line (\d{1,9}) of (.+)$)");
    constexpr std::size_t longest_note = 1000;
    std::smatch match;
    if (line.size() > longest_note) return {};
    if (std::regex_search(line, match, gcc) && is_users(match[1], recipe))
        return {{match[1], std::stoi(match[2])}};
    if (std::regex_search(line, match, nvrtc) && is_users(match[2], recipe))
        return {{match[2], std::stoi(match[1])}};
    return {};
}

/// What is wrong in the lines after the integrator is that it ended badly.
Diagnostic at_end_of_integrator(const Diagnostic& diagnostic, const Recipe& recipe) {
    const std::string& text = recipe.sources->data.files.front().text;
    const int lines = static_cast<int>(std::ranges::count(text, '\n')) + (text.ends_with('\n') ? 0 : 1);
    return {
        true, recipe.file(), lines,
        "the file must close its braces, and define RS_DEVICE raystack::Color integrate(raystack::Context&, "
        "raystack::Ray) outside any namespace (" +
            diagnostic.message + ")"};
}

Diagnostic first_error_of(const BuildReport& report) {
    const auto first = std::ranges::find_if(report.diagnostics, &Diagnostic::is_error);
    return first != report.diagnostics.end() ? *first : Diagnostic{.message = "the kernel did not compile"};
}

InputError error_from(const Diagnostic& diagnostic) {
    return InputError(diagnostic.message, diagnostic.file,
                      diagnostic.line > 0 ? std::optional(diagnostic.line) : std::nullopt);
}

} // namespace

std::vector<Diagnostic> diagnostics_of(const std::string& output, const Recipe& recipe) {
    std::vector<Diagnostic> all;
    std::optional<std::pair<std::string, int>> led_here; // GCC says this first, and the other notes follow
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line) && all.size() < most_diagnostics;) {
        if (std::optional<Diagnostic> found = diagnostic_in(line)) {
            if (led_here && !is_users(found->file, recipe)) std::tie(found->file, found->line) = *led_here;
            led_here.reset();
            all.push_back(std::move(*found));
        } else if (const auto place = users_place(line, recipe)) {
            if (line.find(" required from") != std::string::npos)
                led_here = led_here.value_or(*place);
            else if (!all.empty() && !is_users(all.back().file, recipe))
                std::tie(all.back().file, all.back().line) = *place;
        }
    }

    std::vector<Diagnostic> kept;
    const auto is_users_error = [&](const Diagnostic& found) {
        return found.is_error && is_users(found.file, recipe);
    };
    for (const Diagnostic& found : all) {
        if (is_users(found.file, recipe)) {
            if (std::ranges::count(kept, found) == 0) kept.push_back(found);
        } else if (found.is_error && std::ranges::none_of(kept, is_users_error)) {
            const bool after = recipe.sources && found.file.starts_with("renderer/jit/unit");
            kept.push_back(after ? at_end_of_integrator(found, recipe) : found);
        }
    }
    return kept;
}

BuildError::BuildError(BuildReport report)
    : InputError(error_from(first_error_of(report))),
      report_(std::make_shared<const BuildReport>(std::move(report))) {}

} // namespace raystack
