// The flags that ask questions of a capture: of `trace`, `show` and `probe`.
#pragma once

namespace CLI {
class App;
}

namespace raystack::cli {

struct LookArguments {};

void add_look_flags(CLI::App& command, LookArguments& look);

} // namespace raystack::cli
