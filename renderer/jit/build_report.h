#pragma once

#include "scene/kernel_choice.h"

namespace raystack {

/// An error or a warning of a compiler's.
struct Diagnostic {
    bool is_error = true;
    std::string file; ///< empty if it names no place
    int line = 0;
    std::string message;

    bool operator==(const Diagnostic&) const = default;
};

/// How an integrator's compilation went.
struct BuildReport {
    bool succeeded = false;
    std::vector<Diagnostic> diagnostics;     ///< after a failure, one at least is an error
    std::string output;                      ///< all that the compiler printed
    std::vector<KernelParameter> parameters; ///< in the order of the source
    double seconds = 0;
    bool cached = false;

    bool operator==(const BuildReport&) const = default;
};

} // namespace raystack
