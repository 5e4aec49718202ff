#pragma once

#include "shell/arguments.h"

namespace raystack::cli {

/// Runs the command, and explains it if an integrator does not compile, hangs or crashes.
ExitCode run_explaining_kernels(Command& command, const Arguments& arguments);

} // namespace raystack::cli
