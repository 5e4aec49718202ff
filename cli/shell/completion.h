#pragma once

#include <string>

namespace CLI {
class App;
}

namespace raystack::cli {

/// For both programs, from the flags that `app` declares. Throws InputError unless the shell is bash, zsh or
/// fish.
std::string completion_script(const CLI::App& app, const std::string& shell);

} // namespace raystack::cli
