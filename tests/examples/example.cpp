#include "examples/example.h"

#include "support/file.h"

#include <fmt/core.h>

#include <sys/wait.h>

#include <sstream>

namespace raystack::test {
namespace {

namespace fs = std::filesystem;

/// Stands before the compiler, and keeps a copy of the first program that it makes.
constexpr std::string_view keeper = R"("$@" || exit
while [ "$1" != -o ]; do shift; done
[ -e kept ] || cp "$2" kept
)";

std::string program() {
    const char* chosen = std::getenv("RAYSTACK_PROGRAM");
    const fs::path path = chosen != nullptr ? chosen : RAYSTACK_PROGRAM;
    return path.has_parent_path() ? fs::absolute(path) : path;
}

std::vector<std::string> source_lines(std::string_view file) {
    std::istringstream text(read_file(example_path(file)));
    std::vector<std::string> lines;
    for (std::string line; std::getline(text, line);) lines.push_back(line);
    return lines;
}

std::string place(const std::string& kind, const fs::path& file, int line) {
    return fmt::format("{} at {}:{}", kind, file.filename().string(), line);
}

} // namespace

fs::path example_path(std::string_view file) {
    return fs::absolute(source_path("scenes/examples") / file);
}

std::vector<int> lines_with(std::string_view file, std::string_view text) {
    const std::vector<std::string> lines = source_lines(file);
    std::vector<int> numbers;
    for (int i = 0; i < std::ssize(lines); ++i)
        if (lines[i].find(text) != std::string::npos) numbers.push_back(i + 1);
    return numbers;
}

int line_with(std::string_view file, std::string_view text) {
    const std::vector<int> numbers = lines_with(file, text);
    EXPECT_EQ(numbers.size(), 1U) << text << " in " << file;
    return numbers.at(0);
}

void expect_marked_findings(const Report& report, std::string_view file) {
    constexpr std::string_view mark = " finding: ";
    const std::vector<std::string> lines = source_lines(file);
    std::vector<std::string> marked, found;
    for (const int number : lines_with(file, mark)) {
        const std::string& line = lines[number - 1];
        std::istringstream kinds(line.substr(line.find(mark) + mark.size()));
        for (std::string kind; std::getline(kinds >> std::ws, kind, ',');)
            marked.push_back(place(kind, file, number));
    }
    for (const Report& finding : report.at("findings"))
        found.push_back(place(finding.at("kind"), finding.at("file").get<std::string>(), finding.at("line")));
    EXPECT_FALSE(marked.empty()) << file;
    EXPECT_THAT(found, testing::UnorderedElementsAreArray(marked));
}

const Report& finding_of(const Report& report, std::string_view kind) {
    for (const Report& finding : report.at("findings"))
        if (finding.at("kind").get<std::string>() == kind) return finding;
    throw std::runtime_error(fmt::format("nothing of the kind {} was found", kind));
}

Report each(const Report& list, const char* field) {
    Report fields = Report::array();
    for (const Report& item : list) fields.push_back(item.at(field));
    return fields;
}

Report watched(const Report& report, std::string_view name) {
    Report values = Report::array();
    for (const Report& value : report.at("values"))
        if (value.at("name").get<std::string>() == name) values.push_back(value.at("value"));
    return values;
}

int shell(const ScratchFolder& folder, const std::string& command) {
    const std::string line = fmt::format("cd '{}' && {}", folder.path().string(), command);
    const int status = std::system(line.c_str()); // NOLINT(bugprone-command-processor): as a user would
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void Example::SetUp() {
    folder.write("keep.sh", keeper);
    if (!on_gpu()) return;
    folder.write("empty.cu", "");
    shell(folder, fmt::format("CUDACXX=false '{}' probe empty.cu --device cuda 2>why", program()));
    if (read_file(folder / "why").find("no CUDA device") != std::string::npos) GTEST_SKIP() << "no GPU";
}

Report Example::raystack(const std::string& command, const std::string& arguments, int code) const {
    const int ended =
        shell(folder,
              fmt::format(R"(CXX="sh keep.sh ${{CXX:-c++}}" CUDACXX="sh keep.sh {}" '{}' {} --json {} >out)",
                          nvcc, program(), command, arguments));
    Report report = Report::parse(read_file(folder / "out"));
    EXPECT_EQ(ended, code) << arguments << "\n"
                           << report.value("error", Report()) << "\n"
                           << report.value("findings", Report()).dump().substr(0, 600);
    return report;
}

Report Example::build_and_probe(std::string_view file, const std::string& arguments, int code) const {
    fs::remove(folder / "kept");
    // -O1 builds a third faster. A comparison needs the builds as `raystack` makes them.
    std::string flags = arguments.find("--against") == std::string::npos ? "--cpu-flag=-O1" : "";
    if (const char* sanitizers = RAYSTACK_SANITIZERS; *sanitizers != '\0')
        // An example may leave what its kernels allocate to cudaDeviceReset, which emulation does not free.
        flags += fmt::format(" --cpu-flag={} --setenv ASAN_OPTIONS=detect_leaks=0", sanitizers);
    const Report report = raystack(
        "probe",
        fmt::format("'{}' --device {} {} {}", example_path(file).string(), GetParam(), flags, arguments),
        code);
    EXPECT_EQ(report.at("device"), GetParam());
    EXPECT_EQ(report.at("dropped"), 0);
    return report;
}

Report Example::broken(std::string_view file, const std::string& arguments) const {
    return build_and_probe(file, arguments, 1);
}

Report Example::fixed(std::string_view file, const std::string& arguments) const {
    Report report = build_and_probe(file, "-DFIXED " + arguments, 0);
    EXPECT_EQ(each(report.at("findings"), "message"), Report::array());
    return report;
}

Report Example::again(const std::string& flags, const std::string& program_arguments, int code) const {
    return raystack("probe", fmt::format("{} -- ./kept {}", flags, program_arguments), code);
}

INSTANTIATE_TEST_SUITE_P(On, Example, testing::Values("cpu", "cuda"),
                         [](const auto& device) { return device.param; });

} // namespace raystack::test
