#pragma once

#include "scene/kernel_choice.h"
#include "support/compilers.h"
#include "support/error.h"

namespace raystack {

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

/// The first error of a build that failed.
class BuildError : public InputError {
public:
    explicit BuildError(BuildReport report);

    const BuildReport& report() const { return *report_; }

private:
    std::shared_ptr<const BuildReport> report_;
};

} // namespace raystack
