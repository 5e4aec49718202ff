#pragma once

#include "jit/build_report.h"
#include "jit/recipe.h"

namespace raystack {

/// The errors and warnings in a compiler's output, each at a line of the user's own files where one led to
/// it.
std::vector<Diagnostic> diagnostics_of(const std::string& output, const Recipe& recipe);

} // namespace raystack
