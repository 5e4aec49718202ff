#include "commands/commands.h"

#include "capture/capture_file.h"
#include "shell/output.h"

namespace raystack::cli {

ExitCode run_show(const Arguments& arguments) {
    check_exports(arguments.share);
    const Capture capture = load_capture(arguments.input);
    require_sample(arguments, capture);
    write_exports(arguments.share, capture, arguments.sample);
    print_capture(arguments, capture, {});
    return Done;
}

} // namespace raystack::cli
