#include "shell/share_flags.h"

#include "shell/flags.h"

namespace raystack::cli {

void add_share_flags(CLI::App&, ShareArguments&) {}

} // namespace raystack::cli
