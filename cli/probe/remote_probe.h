#pragma once

#include "shell/arguments.h"

namespace raystack::cli {

/// Has the server run the same `raystack probe` on a copy of the files, and writes its outputs here.
ExitCode probe_remotely(const Arguments& arguments);

} // namespace raystack::cli
