#include "commands/commands.h"

#include "capture/capture_file.h"
#include "shell/output.h"

namespace raystack::cli {

ExitCode run_show(const Arguments& arguments) {
    print_capture(arguments, load_capture(arguments.input), {});
    return Done;
}

} // namespace raystack::cli
