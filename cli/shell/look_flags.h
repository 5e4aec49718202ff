// The flags that ask questions of a capture: of `trace`, `show` and `probe`.
#pragma once

#include "report/look_report.h"

namespace CLI {
class App;
}

namespace raystack::cli {

using LookArguments = Questions;

void add_look_flags(CLI::App& command, LookArguments& look);

} // namespace raystack::cli
