#include "shell/completion.h"

#include "support/error.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <ranges>

namespace raystack::cli {
namespace {

struct Completed {
    std::string name; ///< with its dashes
    std::string help;
    bool takes_value = false;
    std::vector<std::string> choices; ///< beside the names of files
};

struct Subcommand {
    std::string name; ///< empty for the editor
    std::string help;
    std::vector<Completed> flags;
};

/// A form such as "path|whitted|FILE.cu" has its choices in lower case.
std::vector<std::string> choices_in(const std::string& form) {
    std::vector<std::string> choices;
    for (const auto part : std::views::split(form, '|')) {
        if (!part.empty() &&
            std::ranges::all_of(part, [](char letter) { return letter >= 'a' && letter <= 'z'; }))
            choices.emplace_back(part.begin(), part.end());
    }
    return choices;
}

std::vector<Completed> flags_in(const CLI::App& command) {
    std::vector<Completed> flags;
    for (const CLI::Option* option : command.get_options()) {
        if (option->get_group().empty()) continue;
        const auto add = [&](const std::string& name) {
            flags.push_back({name, option->get_description(), option->get_items_expected_max() > 0,
                             choices_in(option->get_type_name())});
        };
        for (const std::string& name : option->get_snames()) add("-" + name);
        for (const std::string& name : option->get_lnames()) add("--" + name);
    }
    return flags;
}

/// The editor comes last.
std::vector<Subcommand> subcommands_in(const CLI::App& app) {
    std::vector<Subcommand> all;
    for (const CLI::App* command : app.get_subcommands({}))
        all.push_back({command->get_name(), command->get_description(), flags_in(*command)});
    all.push_back({.flags = flags_in(*app.get_subcommand("info"))});
    all.back().flags.push_back({"--pixel", "Capture this pixel", true});
    all.back().flags.push_back({"--screenshot", "Render, capture, save the window and exit", true});
    return all;
}

/// Without the characters that one shell or another would want escaped.
std::string tame(std::string help) {
    std::erase_if(
        help, [](char letter) { return std::string_view("'\\[]:").find(letter) != std::string_view::npos; });
    return help;
}

std::string for_bash(const std::vector<Subcommand>& all) {
    std::string names, flags, choices;
    for (const Subcommand& command : all) {
        const std::string pattern = command.name.empty() ? "editor" : command.name;
        names += command.name + " ";
        flags += fmt::format("    {}) words='", pattern);
        for (const Completed& flag : command.flags) {
            flags += flag.name + " ";
            const std::string line =
                fmt::format("    {}) words='{}' ;;\n", flag.name, fmt::join(flag.choices, " "));
            if (!flag.choices.empty() && choices.find(line) == std::string::npos) choices += line;
        }
        flags += "' ;;\n";
    }
    return fmt::format(R"(_raystack() {{
    local command=${{COMP_WORDS[1]}} words=
    [[ $1 == *-editor ]] && command=editor
    [[ $2 == -* ]] && case $command in
{1}    esac
    case $3 in
{2}    esac
    [[ $1 != *-editor && $COMP_CWORD == 1 ]] && words='{0}'
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _raystack raystack raystack-editor
)",
                       names, flags, choices);
}

std::string for_zsh(const std::vector<Subcommand>& all) {
    std::string names, cases;
    for (const Subcommand& command : all) {
        if (!command.name.empty())
            names += fmt::format(" \\\n        '{}[{}]'", command.name, tame(command.help));
        cases += fmt::format("{}) _arguments '*:file:_files'",
                             command.name.empty() ? "raystack-editor" : command.name);
        for (const Completed& flag : command.flags) {
            const std::string value = flag.choices.empty()
                                          ? ":value:_files"
                                          : fmt::format(":value:({})", fmt::join(flag.choices, " "));
            cases += fmt::format(" \\\n    '*{}[{}]{}'", flag.name, tame(flag.help),
                                 flag.takes_value ? value : "");
        }
        cases += " ;;\n";
    }
    return fmt::format(R"(#compdef raystack raystack-editor
if [[ $service == raystack ]] && (( CURRENT == 2 )); then
    _values command{}
    return
fi
[[ $service == raystack ]] && shift words && (( CURRENT-- ))
case ${{words[1]:t}} in
{}esac
)",
                       names, cases);
}

std::string for_fish(const std::vector<Subcommand>& all) {
    std::string script;
    for (const auto& [name, help, flags] : all) {
        if (!name.empty())
            script += fmt::format("complete -c raystack -n __fish_use_subcommand -f -a {} -d '{}'\n", name,
                                  tame(help));
        const std::string lead = name.empty()
                                     ? "raystack-editor"
                                     : fmt::format("raystack -n '__fish_seen_subcommand_from {}'", name);
        for (const Completed& flag : flags) {
            const bool is_long = flag.name.starts_with("--");
            script += fmt::format("complete -c {} -{} {}{} -a '{}' -d '{}'\n", lead, is_long ? 'l' : 's',
                                  flag.name.substr(is_long ? 2 : 1), flag.takes_value ? " -r" : "",
                                  fmt::join(flag.choices, " "), tame(flag.help));
        }
    }
    return script;
}

} // namespace

std::string completion_script(const CLI::App& app, const std::string& shell) {
    const std::vector<Subcommand> all = subcommands_in(app);
    if (shell == "bash") return for_bash(all);
    if (shell == "zsh") return for_zsh(all);
    if (shell == "fish") return for_fish(all);
    throw InputError(fmt::format(R"(the shell must be one of bash, zsh, fish, not "{}")", shell));
}

} // namespace raystack::cli
