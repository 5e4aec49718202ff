#include "support/compilers.h"

#include "support/error.h"

#include <fmt/core.h>

#include <unistd.h>

#include <iterator>
#include <regex>
#include <sstream>

namespace raystack {
namespace {

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace

std::optional<std::filesystem::path> find_program(const std::string& name) {
    std::istringstream folders(name.find('/') != std::string::npos ? "." : variable("PATH"));
    for (std::string folder; std::getline(folders, folder, ':');)
        if (auto path = std::filesystem::path(folder) / name; access(path.c_str(), X_OK) == 0) return path;
    return {};
}

std::vector<std::string> compiler_for(bool cuda) {
    const std::string chosen = variable(cuda ? "CUDACXX" : "CXX");
    std::istringstream stream(chosen);
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    if (!words.empty()) return find_program(chosen) ? std::vector{chosen} : words;
    if (!cuda) return {"c++"};
    return {find_program("nvcc") ? "nvcc" : "/usr/local/cuda/bin/nvcc"};
}

std::filesystem::path require_compiler(bool cuda) {
    const std::string compiler = compiler_for(cuda).front();
    if (const auto found = find_program(compiler)) return *found;
    throw DeviceError(fmt::format(R"(the compiler "{}" was not found; install {}, or name one in {})",
                                  compiler, cuda ? "the CUDA Toolkit" : "g++", cuda ? "CUDACXX" : "CXX"));
}

std::optional<Diagnostic> diagnostic_in(std::string line) {
    static const std::regex placed(
        R"((.+?)(?::(\d{1,9})(?::\d+)?|\((\d{1,9})\)): (?:fatal |catastrophic )?(error|warning)[^:]*: (.*))");
    static const std::regex unplaced(
        R"((undefined reference|multiple definition|error *: |fatal +: |cannot find).*)");
    constexpr std::size_t longest_line = 1000;
    line.resize(std::min(line.size(), longest_line));
    std::smatch match;
    if (line.starts_with(' ')) return {}; // quoted source
    if (std::regex_match(line, match, placed))
        return Diagnostic{match[4] == "error", match[1], std::stoi(match[match[2].matched ? 2 : 3]),
                          match[5]};
    if (std::regex_search(line, match, unplaced)) return Diagnostic{.message = match.str()};
    return {};
}

} // namespace raystack
