// Runs the real `raystack`, in a folder of its own.
#pragma once

#include "support/places.h"

#include <nlohmann/json_fwd.hpp>

#include <set>

namespace raystack::test {

struct Outcome {
    int code; ///< 128 and more for a signal
    std::string out;
    std::string err;
};

/// The folder starts with `quad.obj`, the square from (-1, -1, 0) to (1, 1, 0), and with the bundled
/// scenes under `scenes`. The program is shown no GPU.
class Program : public testing::Test {
protected:
    Program();

    /// The arguments are as for a shell.
    Outcome run(const std::string& arguments) const;

    /// Shell text, in which the program is `raystack`.
    Outcome run_script(const std::string& script) const;

    /// Starts the command, waits for the file to appear, runs `deed` with the command's id in $job, and waits
    /// for the command.
    Outcome interfere(const std::string& command, std::string_view file, const std::string& deed) const;

    /// Adds --json, and expects that exit code, one object, and nothing on standard error.
    nlohmann::json run_json(const std::string& arguments, int code = 0) const;

    std::string read(std::string_view name) const;
    std::set<std::filesystem::path> files() const;

    const ScratchFolder folder;
    std::string environment; ///< assignments, as for a shell
};

} // namespace raystack::test
