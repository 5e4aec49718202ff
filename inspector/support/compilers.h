// Finding the user's compilers, and reading what they print.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace raystack {

/// On the PATH, unless the name has a slash.
std::optional<std::filesystem::path> find_program(const std::string& name);

/// CUDACXX or nvcc, or else CXX or c++. The variable may hold several words, as in "ccache g++".
std::vector<std::string> compiler_for(bool cuda);

/// Where that compiler is. Throws DeviceError if it is not installed.
std::filesystem::path require_compiler(bool cuda);

/// An error or a warning of a compiler's.
struct Diagnostic {
    bool is_error = true;
    std::string file; ///< empty if it names no place
    int line = 0;
    std::string message;

    bool operator==(const Diagnostic&) const = default;
};

/// What a line of GCC's, Clang's, nvcc's, NVRTC's or a linker's output reports, if anything.
std::optional<Diagnostic> diagnostic_in(std::string line);

} // namespace raystack
