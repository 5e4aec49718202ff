#pragma once

#include "shell/arguments.h"

namespace raystack::cli {

/// The flags that only `raystack probe` has.
void add_probe_flags(CLI::App& command, Arguments& arguments);

/// Throws InputError if they do not go together.
void check_probe_flags(const ProbeArguments& probe);

} // namespace raystack::cli
