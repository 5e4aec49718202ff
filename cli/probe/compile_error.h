#pragma once

#include "support/error.h"

namespace raystack::cli {

/// The first error that GCC, Clang, nvcc or their linker reported, with its place and perhaps a hint.
class CompileError : public InputError {
public:
    CompileError(const std::string& output, const std::filesystem::path& source, bool emulated);

    /// All that the compiler printed.
    const std::string& output() const { return output_; }

private:
    std::string output_;
};

} // namespace raystack::cli
