#include "commands/commands.h"

#include "remote/far_end.h"
#include "remote/relay.h"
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
    const int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (output < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        throw DeviceError("cannot take over standard output");
    fcntl(output, F_SETPIPE_SZ, 1 << 20); // a frame is megabytes; what is not a pipe refuses, harmlessly
    std::signal(SIGPIPE, SIG_IGN);
    const SceneOptions& options = arguments.options;
    if (arguments.link)
        remote::serve_link(STDIN_FILENO, output);
    else if (!options.remote.host.empty())
        remote::relay(STDIN_FILENO, output, options.remote, options.device, options.cpu_threads);
    else
        serve(STDIN_FILENO, output, options.device, options.cpu_threads);
    return Done;
}

} // namespace raystack::cli
