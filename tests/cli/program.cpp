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
    return run_script(fmt::format("{} '{}' {}", environment, RAYSTACK_PROGRAM, arguments));
}

Outcome Program::interfere(const std::string& command, std::string_view file, const std::string& deed) const {
    return run_script(
        fmt::format("{} & job=$!; while [ ! -e {} ] && kill -0 $job; do sleep 0.01; done; {}; wait $job",
                    command, file, deed));
}

Outcome Program::run_script(const std::string& script) const {
    const ScratchFolder streams;
    const std::string command =
        fmt::format("cd '{0}' && exec </dev/null >'{1}/out' 2>'{1}/err'; export CUDA_VISIBLE_DEVICES= "
                    "PATH='{2}':$PATH; {3}",
                    folder.path().string(), streams.path().string(),
                    std::filesystem::path(RAYSTACK_PROGRAM).parent_path().string(), script);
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
