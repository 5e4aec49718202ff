#include "cli/program.h"

#include "support/file.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sys/wait.h>

namespace raystack::test {

Program::Program() {
    folder.write("quad.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    std::filesystem::copy(source_path("scenes"), folder / "scenes", std::filesystem::copy_options::recursive);
}

Outcome Program::run(const std::string& arguments) const {
    const ScratchFolder streams;
    const std::string command = fmt::format(
        "cd '{0}' && CUDA_VISIBLE_DEVICES= {4} '{1}' </dev/null >'{2}/out' 2>'{2}/err' {3}",
        folder.path().string(), RAYSTACK_PROGRAM, streams.path().string(), arguments, environment);
    const int status = std::system(command.c_str()); // NOLINT(bugprone-command-processor): as a user would
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(streams / "out"),
            read_file(streams / "err")};
}

nlohmann::json Program::run_json(const std::string& arguments, int code) const {
    const Outcome outcome = run(arguments + " --json");
    EXPECT_EQ(outcome.code, code) << arguments << "\n" << outcome.out.substr(0, 300);
    EXPECT_EQ(outcome.err, "") << arguments;
    nlohmann::json object = nlohmann::json::parse(outcome.out);
    EXPECT_TRUE(object.is_object());
    return object;
}

std::string Program::read(std::string_view name) const {
    return read_file(folder / name);
}

std::set<std::filesystem::path> Program::files() const {
    return {std::filesystem::recursive_directory_iterator(folder.path()), {}};
}

} // namespace raystack::test
