#include "inspector/programs/probed.h"

#include "capture/capture_file.h"
#include "support/file.h"

#include <fmt/core.h>

#include <sys/wait.h>

#include <algorithm>

namespace raystack::test {

Ran run_shell(const std::string& command) {
    const ScratchFolder folder;
    const std::string whole = fmt::format("({}\nexit $?) >'{}' 2>&1", command, (folder / "output").string());
    const int status = std::system(whole.c_str()); // NOLINT(bugprone-command-processor)
    return {WEXITSTATUS(status), read_file(folder / "output")};
}

int line_of(const std::string& file, const std::string& label) {
    const std::string text = read_file(source_path("tests/inspector/programs/" + file));
    const std::string before = text.substr(0, text.find("// finds: " + label + "\n"));
    return 1 + static_cast<int>(std::ranges::count(before, '\n'));
}

std::filesystem::path built_program(const std::string& name) {
    return std::filesystem::canonical("/proc/self/exe").parent_path() / ("probed_" + name);
}

void Probed::SetUp() {
    if (GetParam() != "cuda") return;
    if (!exists(built_program("values_cuda")))
        GTEST_SKIP() << "the GPU's programs are built by ./run gpu-check";
    static const bool has_gpu = run_shell(command("", "values gpu")).code == 0;
    if (!has_gpu) GTEST_SKIP() << "there is no GPU";
}

std::string Probed::command(const std::string& request, const std::string& invocation) const {
    const std::size_t space = invocation.find(' ');
    return fmt::format("env RAYSTACK_CAPTURE='{}' RAYSTACK_OUTPUT='{}' PROBE_INCLUDE='{}' '{}'{}", request,
                       file.string(), source_path("inspector/include").string(),
                       built_program(invocation.substr(0, space) + "_" + GetParam()).string(),
                       invocation.substr(space));
}

Capture Probed::capture(const std::string& request, const std::string& invocation) {
    const Ran ran = run_shell(command(request, invocation));
    output = ran.output;
    EXPECT_EQ(ran.code, 0) << output;
    return load_capture(file);
}

} // namespace raystack::test
