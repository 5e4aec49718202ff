#include "commands/commands.h"

#include "shell/job.h"
#include "support/error.h"
#include "worker/server.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace raystack::cli {

ExitCode run_serve(const Arguments& arguments) {
    if (isatty(STDOUT_FILENO) != 0)
        throw InputError("serve speaks a binary protocol over pipes; raystack-editor starts it by itself");

    // A library's or a kernel's printf must not land among the messages.
    const int output = dup(STDOUT_FILENO);
    if (output < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        throw DeviceError("cannot take over standard output");
    fcntl(output, F_SETPIPE_SZ, 1 << 20); // a frame is megabytes; what is not a pipe refuses, harmlessly
    std::signal(SIGPIPE, SIG_IGN);
    serve(STDIN_FILENO, output, device_choice(arguments.options), arguments.options.cpu_threads);
    return Done;
}

} // namespace raystack::cli
