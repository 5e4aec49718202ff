// The flags that say what a saved capture holds, and the exports: of `trace`, `show` and `probe`.
#pragma once

namespace CLI {
class App;
}

namespace raystack::cli {

struct ShareArguments {};

void add_share_flags(CLI::App& command, ShareArguments& share);

} // namespace raystack::cli
