#pragma once

#include "shell/arguments.h"

namespace raystack::cli {

/// Runs the command, and again whenever its link to a server is lost and comes back within ten minutes. A
/// render or a scan goes on from its checkpoint.
ExitCode run_reconnecting(Command& command, Arguments arguments);

} // namespace raystack::cli
