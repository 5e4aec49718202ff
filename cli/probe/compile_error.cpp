#include "probe/compile_error.h"

#include "support/compilers.h"
#include "support/file.h"

#include <regex>
#include <sstream>

namespace raystack::cli {
namespace {

std::string source_line(const std::filesystem::path& file, int line) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return "";
    std::istringstream source(read_file(file));
    std::string text;
    while (line-- > 0 && std::getline(source, text)) {
    }
    return text;
}

std::string hint_for(const std::string& message, const std::string& code) {
    if (code.find("<<<") != std::string::npos) {
        return "; only nvcc knows kernel<<<grid, block>>>(arguments): write RS_LAUNCH(kernel, grid, block, "
               "arguments)";
    }
    if (message.find("not emulated") != std::string::npos) return " (--device cuda)";
    static const std::regex missing(
        "not declared|undeclared|does not name a type|not been declared|No such file|"
        "file not found|unknown type|no arguments to|deleted function");
    static const std::regex of_cuda(
        R"(\b(cuda|cu[A-Z]|curand|cublas|cub\b|__[a-z]|tex[123]D|surf[123]D|atomic[A-Z]|)"
        R"(thrust|optix|cooperative_groups|nvcuda))");
    if (!std::regex_search(message, missing) || !std::regex_search(message, of_cuda)) return "";
    return "; this is outside the part of CUDA that the CPU emulates (docs/emulation.md): use --device cuda";
}

InputError first_error(const std::string& output, const std::filesystem::path& source, bool emulated) {
    std::istringstream lines(output);
    std::string fallback;
    for (std::string line; std::getline(lines, line);) {
        const std::optional<Diagnostic> found = diagnostic_in(line);
        if (!found || !found->is_error) continue;
        const auto& [is_error, file, number, message] = *found;
        if (!file.empty())
            return InputError(message + (emulated ? hint_for(message, source_line(file, number)) : ""), file,
                              number);
        if (fallback.empty()) fallback = ": " + message;
    }
    return InputError("the build failed" + fallback, source);
}

} // namespace

CompileError::CompileError(const std::string& output, const std::filesystem::path& source, bool emulated)
    : InputError(first_error(output, source, emulated)), output_(output) {}

} // namespace raystack::cli
