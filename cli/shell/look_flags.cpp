#include "shell/look_flags.h"

#include "shell/flags.h"

namespace raystack::cli {

void add_look_flags(CLI::App&, LookArguments&) {}

} // namespace raystack::cli
